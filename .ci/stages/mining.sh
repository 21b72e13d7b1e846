# The mining game, played by ticks and then in a window.
need "${DISPLAY_PACKAGES[@]}" libgl1 libglx-mesa0 libgl1-mesa-dri
cd examples/macroquad || exit
cargo fmt --check
linted cargo test --locked
on_display bash ../../.ci/play/mining.sh
