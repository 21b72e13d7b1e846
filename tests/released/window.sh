#!/usr/bin/env bash
# Starts the program given as $1 on the current X display, with the work and the settings that the
# second release kept, where it kept them.
set -euo pipefail
wormcast=$(realpath "$1")
cd "$(dirname "$0")/../.."
work=$PWD/tests/samples/sandbox-2.wcmap
folder=$(mktemp -d)
export XDG_CONFIG_HOME=$folder/config XDG_DATA_HOME=$folder/data
install -D -m 644 "$work" "$XDG_DATA_HOME/wormcast/sandbox.wcmap"
install -D -m 644 crates/wormcast-screen/tests/samples/settings-2.toml "$XDG_CONFIG_HOME/wormcast/settings.toml"
cd "$folder"
"$wormcast" sandbox &
trap 'kill $!; rm -r "$folder"' EXIT

xdotool windowfocus --sync "$(timeout 120 xdotool search --sync --name ^Sandbox)"
xdotool key --delay 120 m k
timeout 20 sh -c "until [ -e wormcast-1.wcmap ]; do sleep 0.1; done"

"$wormcast" info wormcast-1.wcmap --json | grep -F '"air":20572,"dirt":11322,"rock":1265,"ice":441'
"$wormcast" render wormcast-1.wcmap -o resumed.png
"$wormcast" render "$work" -o kept.png
cmp resumed.png kept.png

# Muting has changed the settings that were there, and lost none.
grep "muted = true" config/wormcast/settings.toml
grep 'name = "Замок"' config/wormcast/settings.toml
