cmake_minimum_required(VERSION 3.16)
project(barrage C)

# Configure with -DCMAKE_PREFIX_PATH= and the folder that `cargo xtask c` made.
find_package(wormcast 0.1 REQUIRED)

add_executable(barrage barrage.c)
target_link_libraries(barrage PRIVATE wormcast::wormcast)
