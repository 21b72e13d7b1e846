# The same checksums on wasm and Arm as the tests reach on x86-64.
need qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_node
need_oldest_rust

CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node $PWD/.ci/wasm-test.js" \
  oldest cargo test --locked -p wormcast-determinism --lib --target wasm32-unknown-unknown
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
  oldest cargo test --locked -p wormcast-determinism --lib --target aarch64-unknown-linux-gnu
