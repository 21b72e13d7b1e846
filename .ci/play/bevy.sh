#!/usr/bin/env bash
# Plays the smallest example on the current X display, from the folder `bevy`.
set -euo pipefail
source ../.ci/play/screen.sh
export BEVY_ASSET_ROOT=$PWD RUST_LOG=error

backdrop='r < 0.2 && b > r'
launch target/debug/examples/blast
await 600 620 "$DIRT"
click 1 600 620
await 600 620 "$backdrop"
shows 640 620 "$backdrop"
shows 670 620 "$DIRT"
keep target/shots/blast.png
