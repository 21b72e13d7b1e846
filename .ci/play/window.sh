#!/usr/bin/env bash
# Drives the program given as $1 on the current X display: a match to its result, then the sandbox,
# whose work must be there at the next start, and in My maps once there is newer work.
set -euo pipefail
wormcast=$(realpath "$1")
folder=$(mktemp -d)
cd "$folder"
xdotool mousemove 5 5
export XDG_CONFIG_HOME=$folder XDG_DATA_HOME=$folder
# These rules let the first rocket end the match, whatever the map.
printf "worm.health = 1\nweapons.bazooka.shot.fuse = 0\n" >frail.toml
# A Wayland display that has gone must not keep it from X11.
WAYLAND_DISPLAY=$folder/gone "$wormcast" play --rules frail.toml &
trap 'kill $!; rm -r "$folder"' EXIT

shows() { timeout 120 xdotool search --sync --name "^$1"; }
press() { xdotool key --delay 120 "$@"; }

xdotool windowfocus --sync "$(shows Menu)"
press Down Return Down Down Left Left Left Left Up Up Return
shows Duel
# Green takes the bazooka and fires it at its own feet.
press t t
xdotool keydown s sleep 1 keydown f
shows "(Blue|Green) wins"
xdotool keyup s keyup f
sleep 2
press Escape Down Down Down Return m
shows Sandbox
grep "muted = true" wormcast/settings.toml

press k ctrl+k
xdotool mousemove 200 500 mousedown 1 mousemove 900 600 mouseup 1
press k
saved() { timeout 20 sh -c "until [ -e $1 ]; do sleep 0.1; done"; }
air() { saved "$1" && "$wormcast" info "$1" --json | grep -o '"air":[0-9]*' | head -1 | cut -d: -f2; }
[ "$(air wormcast-2.wcmap)" -gt "$(air wormcast-1.wcmap)" ]

press Escape Down Down Down Return
wait $!
"$wormcast" sandbox &
xdotool windowfocus --sync "$(shows Sandbox)"
press k
[ "$(air wormcast-3.wcmap)" = "$(air wormcast-2.wcmap)" ]
grep "lives = 1" wormcast/settings.toml

press n 3
xdotool mousemove 400 400 click 1
press l
shows "My maps: .* 1 of 2"
press Right Return
shows Sandbox
press k
[ "$(air wormcast-4.wcmap)" = "$(air wormcast-2.wcmap)" ]
