# The desktop program, played in a window.
need "${DISPLAY_PACKAGES[@]}" "${FONT_PACKAGES[@]}"
need_workspace
cargo test --workspace --bins -- --ignored letters::
on_display bash .ci/play/window.sh target/debug/wormcast
on_display bash tests/released/window.sh target/debug/wormcast
