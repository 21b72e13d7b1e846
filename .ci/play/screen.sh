# Plays a program on the current X display, and looks at it. Sourced.

# Usage: launch COMMAND... It is stopped when the shell ends.
launch() {
  "$@" &
  program=$!
  trap 'kill $program; wait' EXIT
}

# Usage: click BUTTON X Y
click() {
  xdotool mousemove "$2" "$3" sleep 0.3 mousedown "$1" sleep 0.2 mouseup "$1"
}

# Usage: shows X Y CONDITION, which is on r, g and b from 0 to 1.
shows() {
  [ "$(import -silent -window root -crop "1x1+$1+$2" png:- | convert - -format "%[fx:$3]" info:)" = 1 ]
}

# Usage: await X Y CONDITION [COMMAND...]. It repeats the command until that shows, for two minutes at most.
await() {
  local deadline=$((SECONDS + 120))
  until shows "$1" "$2" "$3"; do
    if [ "$SECONDS" -gt "$deadline" ] || ! kill -0 "$program"; then
      echo "The pixel at $1, $2 never had $3" >&2
      return 1
    fi
    "${@:4}"
    sleep 0.2
  done
}

# Usage: keep FILE
keep() {
  mkdir -p "$(dirname "$1")"
  import -silent -window root "$1"
}

DIRT='r > g * 1.2 && g > b * 1.3'
