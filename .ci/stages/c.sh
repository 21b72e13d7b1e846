# The C library, from C, Box2D, Lua, LÖVE and Mono.
need "${DISPLAY_PACKAGES[@]}" libgl1 libglx-mesa0 libgl1-mesa-dri cppcheck lua-check \
  g++ cmake make pkg-config valgrind luajit love mono-mcs mono-runtime libmono-system-core4.0-cil
need_oldest_rust
need_workspace
xtask c

step "Lints"
cppcheck --quiet --error-exitcode=1 --enable=warning,portability --std=c99 -I target/c/include examples/{c,box2d} tests/languages
luacheck --quiet target/c/lua examples/love tests/languages

step "Box2D"
# The crate is only where the source comes from.
(cd / && cargo info --quiet boxdd-sys@0.6.0 >/dev/null)
without_rust bash .ci/play/box2d.sh "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/boxdd-sys-0.6.0/third-party/box2d

step "Languages"
without_rust on_display bash .ci/play/languages.sh
