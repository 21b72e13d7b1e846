#!/usr/bin/env bash
# Tests the Bevy plugin, and plays its examples. It draws with Mesa's software Vulkan, so it needs no GPU.
set -euo pipefail
cd "$(dirname "$0")/../bevy"

cargo fmt --check
cargo test --locked --all-features
cargo test --all-features --test app -- --ignored drawing::
if [ -n "${WORMCAST_MAPS:-}" ]; then
  cargo test --all-features --test app -- --ignored real_maps
fi
xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -noreset" bash ../.ci/bevy-examples.sh

cargo clippy --all-features --all-targets -- -D warnings
cargo clippy --no-default-features -- -D warnings
