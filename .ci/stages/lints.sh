# Formatting, clippy and rustdoc for all Rust but Bevy's, macroquad's and the fuzzers', which their stages lint.
need pkg-config libasound2-dev libudev-dev shellcheck
# A folder of its own, so that it does not wait for the tests' build.
export CARGO_TARGET_DIR=$PWD/target/lints

step "The workspace"
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --all-features

step "Each feature alone"
for features in "" save formats serde routes flow physics; do
  cargo clippy -p wormcast --no-default-features --features "$features" -- -D warnings
done
cargo clippy -p wormcast-js --no-default-features -- -D warnings

step "The benchmark"
cargo fmt --all --check --manifest-path bench/Cargo.toml
cargo clippy --locked --workspace --all-targets --manifest-path bench/Cargo.toml -- -D warnings

step "These scripts, and the workflows"
need_program actionlint bin actionlint
actionlint .github/workflows/*.yml
shellcheck --shell=bash --severity=warning --exclude=SC2034 .ci/run .ci/*.sh .ci/*/*.sh
