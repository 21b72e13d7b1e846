# What the stages share. `run` sources it before each one.

# The stages keep every core busy, and one unit for each crate is the least work in all.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_CODEGEN_UNITS=1
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
CROSS_TARGETS=(wasm32-unknown-unknown aarch64-unknown-linux-gnu)
# The code is only type-checked for these.
CHECKED_TARGETS=(x86_64-pc-windows-msvc aarch64-apple-darwin)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/wormcast
CONDA_RUST=$CACHE/rust-$OLDEST_RUST
DISPLAY_PACKAGES=(xvfb xauth xdotool imagemagick libxkbcommon-x11-0 libxcursor1 libxi6)
FONT_PACKAGES=(fonts-dejavu-core fonts-lohit-deva fonts-noto-color-emoji fonts-wqy-microhei)
mkdir -p "$CACHE"
if [ -d ../shared/maps ]; then
  WORMCAST_MAPS=$(realpath ../shared/maps)
  export WORMCAST_MAPS
fi

step() {
  printf '\n== %s (%d s in)\n' "$1" "$SECONDS"
}

# Compilers give way to the windows and browsers of other stages, which are played in real time.
cargo() {
  nice -n 19 cargo "$@"
}

# Usage: once NAME COMMAND... Stages that run side by side take turns, and in a whole run only the
# first one runs the command.
once() (
  flock 9
  if [ ! -e "${RUN_FOLDER:-/nonexistent}/$1.done" ]; then
    "${@:2}" 9>&-
    [ -z "${RUN_FOLDER:-}" ] || touch "$RUN_FOLDER/$1.done"
  fi
) 9>"$CACHE/$1.lock"

# Installs those of the named Debian packages that are missing.
need() (
  flock 9
  local root=() missing=()
  for package; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || root=(sudo)
  once apt-update "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null 9>&-
) 9>"$CACHE/apt.lock"

need_node() {
  command -v npm >/dev/null || need nodejs npm
  once npm npm ci --no-audit --no-fund
}

# Usage: need_program PROGRAM FOLDER PACKAGE... Unless the program is on the path, it installs these
# packages from conda-forge, and adds that folder of theirs.
need_program() {
  command -v "$1" >/dev/null && return
  [ -x "$CACHE/$1/$2/$1" ] || once "$1" micromamba create -q -y -p "$CACHE/$1" -c conda-forge "${@:3}"
  PATH=$PATH:$CACHE/$1/$2
}

# Runs a command as a user who has no Rust would.
without_rust() {
  local folder kept=()
  while read -rd: folder; do
    [ -e "$folder/cargo" ] || [ -e "$folder/rustc" ] || kept+=("$folder")
  done <<<"$PATH:"
  PATH=$(IFS=: && echo "${kept[*]}") "$@"
}

install_oldest_rust() {
  # conda-forge has the same compiler, for machines on which rustup cannot download.
  if ! command -v micromamba >/dev/null; then
    rustup toolchain install "$OLDEST_RUST" --profile minimal "${CROSS_TARGETS[@]/#/--target=}" "${CHECKED_TARGETS[@]/#/--target=}"
  elif [ ! -d "$CONDA_RUST/lib/rustlib/${CHECKED_TARGETS[0]}" ]; then
    micromamba create -q -y -p "$CONDA_RUST" -c conda-forge "rust=$OLDEST_RUST" "${CROSS_TARGETS[@]/#/rust-std-}"
    # shellcheck disable=SC2046
    micromamba install -q -y -p "$CONDA_RUST" -c conda-forge --no-deps $(printf "rust-std-%s=$OLDEST_RUST " "${CHECKED_TARGETS[@]}")
  fi
}

need_oldest_rust() {
  once oldest-rust install_oldest_rust
}

# Runs a command with the oldest supported Rust, which has the other targets.
oldest() {
  PATH=$CONDA_RUST/bin:$PATH RUSTUP_TOOLCHAIN=$OLDEST_RUST CARGO_TARGET_DIR=$PWD/target/cross "$@"
}

# The tests' build also makes the program, the examples and xtask, which other stages use.
need_workspace() {
  once workspace cargo test --workspace --locked --no-run
}

xtask() {
  oldest nice -n 19 target/debug/xtask "$@"
}

# Lints the workspace's own crates while it compiles them, so that a heavy tree of dependencies is
# not checked once and then built again.
linted() {
  RUSTC_WORKSPACE_WRAPPER=$(rustc --print sysroot)/bin/clippy-driver CLIPPY_ARGS=-Dwarnings "$@"
}

# A display that resets between clients would put the pointer back. Each stage starts its search for
# a free display at a number of its own.
on_display() {
  xvfb-run --server-num=$((100 + $$ % 5000)) --auto-servernum --server-args="-screen 0 1280x720x24 -noreset" "$@"
}
