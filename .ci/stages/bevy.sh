# The Bevy plugin and its examples. They draw with Mesa's software Vulkan, so they need no GPU.
cd bevy || exit
cargo fmt --check
linted cargo test --locked --all-features

need "${DISPLAY_PACKAGES[@]}" libvulkan1 mesa-vulkan-drivers
linted cargo test --all-features --test app -- --ignored drawing::
if [ -n "${WORMCAST_MAPS:-}" ]; then
  linted cargo test --all-features --test app -- --ignored real_maps
fi
on_display bash ../.ci/play/bevy.sh

step "For a server"
cargo clippy --no-default-features -- -D warnings
