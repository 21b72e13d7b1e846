# The wheel, installed into an empty project.
need "${DISPLAY_PACKAGES[@]}" python3-venv
need_oldest_rust
need_workspace
xtask python
without_rust on_display bash .ci/play/python.sh
