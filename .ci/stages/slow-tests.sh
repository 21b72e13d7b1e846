# The tests that need real maps, much memory or an emulator, and the examples.
need qemu-user
need_workspace

step "Examples"
for example in crates/wormcast/examples/*.rs; do
  "target/debug/examples/$(basename "$example" .rs)"
done

step "Limits that take much memory"
cargo test --workspace --test library -- --ignored limits::

if [ -n "${WORMCAST_MAPS:-}" ]; then
  step "Real maps"
  cargo test --workspace --tests -- --ignored --skip hedgewars --skip limits:: --skip letters::
fi

step "Without AVX2"
CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu Nehalem" \
  cargo test --workspace --test library -- edits:: queries:: structure::
