# Each fuzz target for FUZZ_SECONDS, by default 10. FUZZ_TARGETS can name just some.
need g++
cd fuzz || exit
host=$(rustc --print host-tuple)

# These are the flags of cargo-fuzz, less a sanitizer, which needs a nightly Rust and finds nothing in safe code.
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
export RUSTFLAGS="--cfg fuzzing -Cdebug-assertions -Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}"

cargo fmt --check
linted cargo build --locked --release --target "$host"
for target in ${FUZZ_TARGETS:-$(basename -s .rs targets/*.rs)}; do
  step "$target"
  mkdir -p "corpus/$target" artifacts
  "target/$host/release/$target" "corpus/$target" -artifact_prefix=artifacts/ \
    -max_total_time="${FUZZ_SECONDS:-10}" -verbosity=0 -print_final_stats=1
done
