#!/usr/bin/env bash
# Usage: fuzz.sh SECONDS [TARGET...]. Runs each fuzz target, or those named, for that long.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh
seconds=$1
shift

install_plugin cargo-fuzz@0.13.2
for target in ${*:-$(cargo fuzz list)}; do
  # No sanitizer, which needs a nightly Rust and finds nothing in safe code.
  cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 "$target" -- \
    -max_total_time="$seconds" -verbosity=0 -print_final_stats=1
done
