#!/usr/bin/env bash
# Plays the built examples on the current X display, from the folder `bevy`.
set -euo pipefail
source ../.ci/play/screen.sh
export BEVY_ASSET_ROOT=$PWD RUST_LOG=error
SKY='b > 0.85 && r < 0.6'
PLAYER='r > 0.85 && g < 0.35'

blast() (
  local backdrop='r < 0.2 && b > r'
  launch target/debug/examples/blast
  await 600 620 "$DIRT"
  click 1 600 620
  await 600 620 "$backdrop"
  shows 640 620 "$backdrop"
  shows 670 620 "$DIRT"
  keep target/shots/blast.png
)

overhang() (
  launch target/debug/examples/overhang
  await 600 190 "$DIRT"
  await 160 590 "$PLAYER"

  # Shots at its neck bring it down, and it tips over the mound.
  await 600 190 "$SKY" click 1 904 216
  await 780 530 "$DIRT"
  keep target/shots/fallen.png
  await 780 530 "$SKY" click 1 780 530
  keep target/shots/shot.png

  # A grenade at the player's feet.
  shows 160 620 "$DIRT"
  click 3 160 700
  await 160 620 "$SKY"
)

walk() (
  launch target/debug/examples/overhang
  await 160 590 "$PLAYER"
  xdotool windowfocus --sync "$(xdotool search --name overhang)"
  await 160 590 "$SKY" xdotool keydown d sleep 0.3 keyup d
)

blast
overhang
walk
