#!/usr/bin/env bash
# Usage: box2d.sh SOURCE. Builds Box2D, with its assertions on, and drives the example's car at four scales.
set -euo pipefail
checkout=$PWD
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cp -r target/c examples/box2d/car.c tests/languages/hulls.c "$folder"
cd "$folder"

cc -std=gnu17 -c -I "$1/include" "$1"/src/*.c
for program in car hulls; do
  cc -std=c17 -Wall -Wextra -Werror -isystem "$1/include" -I c/include $program.c ./*.o c/lib/libwormcast_c.a -lm -o $program
done
c++ -fsyntax-only -Wall -Werror -isystem "$1/include" -x c++ c/include/wormcast_box2d.h
./hulls
for pixels_per_metre in 10 30 100; do
  ./car $pixels_per_metre
done
./car 50 strip.pam
mkdir -p "$checkout/target/shots"
convert strip.pam -background '#8ebade' -flatten "$checkout/target/shots/box2d.png"
