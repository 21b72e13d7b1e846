#!/usr/bin/env bash
# Fails if a Rust program that was written against a release would no longer compile.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh
RELEASES=(42b2915)

CARGO_PROFILE_DEV_DEBUG=false install_plugin cargo-semver-checks@0.51.0
for release in "${RELEASES[@]}"; do
  # `minor` allows additions and nothing else, whatever the version numbers say.
  cargo semver-checks -p wormcast -p wormcast-rapier --all-features --release-type minor --baseline-rev "$release"
done
