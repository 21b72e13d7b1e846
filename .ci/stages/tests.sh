# The tests that need only Rust. They include the programs that follow the released manuals.
need_workspace
cargo test --workspace --locked
