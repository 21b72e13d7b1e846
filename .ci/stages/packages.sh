# Packages the crates, and compiles them away from the checkout with the oldest Rust, for three systems.
need_oldest_rust
checkout=$PWD
export PATH=$CONDA_RUST/bin:$PATH RUSTUP_TOOLCHAIN=$OLDEST_RUST CARGO_TARGET_DIR=$checkout/target/packages
crates=(wormcast wormcast-duel wormcast-relay wormcast-scenes wormcast-session wormcast-server wormcast-screen wormcast-rapier wormcast-cli)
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
cd "$folder" || exit

cargo check --manifest-path "wormcast-cli-$version/Cargo.toml" "${patches[@]}"

cargo new --quiet --vcs none newcomer
printf '%s = "%s"\n' wormcast "$version" wormcast-rapier "$version" >>newcomer/Cargo.toml
sed -n '/^```rust/,/^```$/{/^```/!p}' "$checkout/README.md" >newcomer/src/main.rs
cargo check --manifest-path newcomer/Cargo.toml "${patches[@]}"

cd "$checkout" || exit
for target in "${CHECKED_TARGETS[@]}"; do
  step "$target"
  cargo check --locked --target "$target" -p wormcast-cli -p wormcast-c -p xtask
done
