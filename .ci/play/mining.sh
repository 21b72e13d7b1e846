#!/usr/bin/env bash
# Plays the built mining game on the current X display, from its crate's folder.
set -euo pipefail
source ../../.ci/play/screen.sh
cd target
rm -f mine.save
launch debug/mining

# The window is 800 by 600, and follows the player. It dives and digs straight down, until the sky is out of sight.
await 400 100 'b > 0.8 && b > r'
xdotool keydown s mousemove 400 400 mousedown 1
await 100 120 'r + g + b < 0.4'
xdotool mouseup 1 keyup s
keep shots/mining.png
xdotool keydown F5 sleep 0.5 keyup F5
timeout 60 bash -c 'until [ -s mine.save ]; do sleep 0.2; done'
