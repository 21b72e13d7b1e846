#!/usr/bin/env bash
# Tests the Bevy plugin, and plays its examples. It draws with Mesa's software Vulkan, so it needs no GPU.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh
cd bevy

cargo fmt --check
cargo test --locked --all-features
cargo test --all-features --test app -- --ignored drawing::
if [ -n "${WORMCAST_MAPS:-}" ]; then
  cargo test --all-features --test app -- --ignored real_maps
fi
on_display bash ../.ci/bevy-examples.sh

cargo clippy --all-features --all-targets -- -D warnings
cargo clippy --no-default-features -- -D warnings
