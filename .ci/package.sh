#!/usr/bin/env bash
# Packages the crates, and uses them away from the checkout as their users would.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
# The dependencies that are already built there serve again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
crates=(wormcast wormcast-duel wormcast-relay wormcast-session wormcast-server wormcast-screen wormcast-rapier wormcast-cli)
# Cargo can write a shorter archive over an old one and leave its tail behind.
rm -rf "$CARGO_TARGET_DIR/package"
cargo package --locked --allow-dirty --no-verify "${crates[@]/#/--package=}"

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
version=$(cargo pkgid -p wormcast | sed 's/.*[#@]//')
patches=()
for crate in "${crates[@]}"; do
  tar -xzmf "$CARGO_TARGET_DIR/package/$crate-$version.crate" -C "$folder"
  ls "$folder/$crate-$version"/{LICENSE-MIT,LICENSE-APACHE} >/dev/null
  patches+=(--config "patch.crates-io.$crate.path='$folder/$crate-$version'")
done
cd "$folder"

cargo install --debug --path "wormcast-cli-$version" --root installed "${patches[@]}"
installed/bin/wormcast demo -o demo.gif
installed/bin/wormcast simulate --ticks 600

cargo new --quiet --vcs none newcomer
printf '%s = "%s"\n' wormcast "$version" wormcast-rapier "$version" >>newcomer/Cargo.toml
sed -n '/^```rust/,/^```$/{/^```/!p}' "$checkout/README.md" >newcomer/src/main.rs
cargo run --manifest-path newcomer/Cargo.toml "${patches[@]}"
