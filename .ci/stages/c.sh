# The C library, from C, Lua, LÖVE and C#.
need "${DISPLAY_PACKAGES[@]}" libgl1 libglx-mesa0 libgl1-mesa-dri \
  g++ cmake make pkg-config valgrind luajit love mono-mcs mono-runtime libmono-system-core4.0-cil
need_oldest_rust
need_workspace
xtask c
on_display bash .ci/play/languages.sh
