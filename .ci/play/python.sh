#!/usr/bin/env bash
# Lints, tests and plays what `cargo xtask python` built, away from the checkout.
set -euo pipefail
source .ci/play/screen.sh
checkout=$PWD
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
python3 -m venv "$folder/venv"
PATH=$folder/venv/bin:$PATH
pip install --quiet --disable-pip-version-check target/python/*.whl -r tests/languages/requirements.txt
ruff check --no-cache crates/wormcast-c/package/python examples/pygame tests/languages
ruff format --no-cache --check crates/wormcast-c/package/python examples/pygame tests/languages

cp examples/pygame/blast.py tests/languages/{barrage.py,barrage.checksum,test_wrapper.py} "$folder"
cd "$folder"
ruff check --isolated --select B,F venv/lib/*/site-packages/wormcast/_api.py
mypy --strict --package wormcast
mypy --strict blast.py barrage.py
python barrage.py | diff barrage.checksum -
# The manual's second program. Its first is the heart of the game below.
awk '/^```python/ { block++; next } /^```/ { if (block == 2) exit } block == 2' "$checkout/docs/python.md" | python -
pytest --quiet test_wrapper.py

(
  ground='r > 0.35 && r > b * 1.3'
  lava='r > 0.8 && b < 0.3'
  SDL_AUDIODRIVER=dummy launch python blast.py
  await 470 412 "$ground"
  click 1 470 440
  # Debris settles in the lower part of the crater.
  await 470 412 'r < 0.3'
  xdotool mousemove 470 300 mousedown 3
  await 470 303 "$lava"
  keep "$checkout/target/shots/pygame.png"
)
