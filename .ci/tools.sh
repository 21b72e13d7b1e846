# What the checks need beyond Rust. Sourced by `run`.

OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
CROSS_TARGETS=(wasm32-unknown-unknown aarch64-unknown-linux-gnu)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/wormcast
CONDA_RUST=$CACHE/rust-$OLDEST_RUST
PATH=$CACHE/bin:$PATH

step() {
  printf '\n== %s (%d s in)\n' "$1" "$SECONDS"
}

# Runs a command in the background. `finish_beside` prints its output, and fails if it did.
start_beside() {
  beside_log=$(mktemp)
  "$@" >"$beside_log" 2>&1 &
  beside=$!
}

finish_beside() {
  local status=0
  wait "$beside" || status=$?
  cat "$beside_log"
  return "$status"
}

install_tools() {
  local root=() packages=(
    xvfb xauth xdotool libxkbcommon-x11-0 libxcursor1 libxi6 libasound2-dev libudev-dev pkg-config g++
    qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    imagemagick libvulkan1 mesa-vulkan-drivers libgl1 libglx-mesa0 libgl1-mesa-dri
    nginx-light firefox-esr
    cmake make valgrind luajit love mono-mcs mono-runtime libmono-system-core4.0-cil
  )
  [ "$(id -u)" = 0 ] || root=(sudo)
  command -v "${CHROMIUM:-chromium}" || packages+=(chromium)
  command -v npm || packages+=(nodejs npm)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
  npm ci --no-audit --no-fund

  # conda-forge has the same compiler, for machines on which rustup cannot download.
  if ! command -v micromamba; then
    rustup toolchain install "$OLDEST_RUST" --profile minimal "${CROSS_TARGETS[@]/#/--target=}"
  elif [ ! -x "$CONDA_RUST/bin/cargo" ]; then
    micromamba create -y -p "$CONDA_RUST" -c conda-forge "rust=$OLDEST_RUST" "${CROSS_TARGETS[@]/#/rust-std-}"
  fi
}

# Runs a command with the oldest supported Rust, which has the other targets.
oldest() {
  PATH=$CONDA_RUST/bin:$PATH RUSTUP_TOOLCHAIN=$OLDEST_RUST CARGO_TARGET_DIR=$PWD/target/cross "$@"
}

# Builds a Cargo plug-in, unless that version is there. Unoptimised, it is ready minutes sooner.
install_plugin() {
  cargo install --quiet --locked --debug --root "$CACHE" "$1"
}

# A display that resets between clients would put the pointer back.
on_display() {
  xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -noreset" "$@"
}
