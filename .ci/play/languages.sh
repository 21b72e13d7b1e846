#!/usr/bin/env bash
# Uses what `cargo xtask c` built from C, Lua and C#, away from the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/play/screen.sh
checkout=$PWD
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cp -r target/c examples/{c/*,love} tests/languages/* tests/released/{manual.c,manual.lua,Manual.cs} "$folder"
cd "$folder"
export LD_LIBRARY_PATH=$folder/c/lib LUA_PATH="$folder/c/lua/?.lua"

has_checksum() {
  "$@" | diff barrage.checksum -
}

watched() {
  # In longer blocks, valgrind runs out of room for our unrolled AVX2.
  valgrind --vex-guest-max-insns=20 --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite "$@"
}

echo "C, with the static library through CMake and the shared one through pkg-config"
cmake -S . -B build -DCMAKE_PREFIX_PATH="$folder/c" -DCMAKE_C_FLAGS="-std=c99 -Wall -Wextra -pedantic -Werror"
cmake --build build
has_checksum watched build/barrage
read -ra flags <<<"$(PKG_CONFIG_PATH=c/lib/pkgconfig pkg-config --cflags --libs wormcast)"
cc barrage.c "${flags[@]}" -o barrage
has_checksum ./barrage
c++ -fsyntax-only -Wall -Werror -x c++ c/include/wormcast.h
cc -std=c99 -Wall -Wextra -Werror manual.c "${flags[@]}" -lm -o manual
(cd "$checkout" && "$folder/manual" "$folder/saved.wcmap")

echo "Lua"
has_checksum luajit barrage.lua
(cd "$checkout" && watched luajit -joff "$folder/calls.lua")
(cd "$checkout" && luajit "$folder/manual.lua")

echo "C#"
mcs -unsafe -target:library -nowarn:1691 -out:Wormcast.dll c/csharp/*.cs
mcs -reference:Wormcast.dll Barrage.cs
mcs -reference:Wormcast.dll WrapperTests.cs
has_checksum mono Barrage.exe
mono WrapperTests.exe
mcs -reference:Wormcast.dll Manual.cs
(cd "$checkout" && mono "$folder/Manual.exe")

echo "LÖVE"
(
  sky='b > 0.8 && g > 0.65'
  sand='r > 0.8 && g > 0.65 && b < 0.65'
  worm='r > 0.8 && g < 0.3'
  cp c/lua/wormcast.lua love
  launch love love
  await 606 244 "$worm"
  shows 500 500 "$DIRT"
  click 1 500 500
  await 500 500 "$sky"
  shows 530 500 "$sky"
  shows 560 500 "$DIRT"

  # Sand runs through a crater into the pool beneath.
  click 1 690 530
  await 686 617 "$sand"
  await 606 244 "$sky" xdotool keydown Right sleep 0.3 keyup Right
  keep "$checkout/target/shots/love.png"
)
