# The desktop program, played in a window.
need "${DISPLAY_PACKAGES[@]}"
need_workspace
on_display bash .ci/play/window.sh target/debug/wormcast
