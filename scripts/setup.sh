# shellcheck shell=bash
# Finds or installs the tools of `./dev`, on Linux and macOS. Each `need_` function leaves its tools on PATH, and is
# quick and silent when they are there already.
#
# A tool on PATH is used as it is. A missing one comes from conda-forge if micromamba is at hand, and otherwise from
# its makers. Only the browsers and Clang come from the system's packages, and only where that needs no password.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/coroscope
# The conda environment may hold a second Rust, so it is not on PATH: its tools are linked into $CACHE/bin.
TOOLS=$CACHE/tools
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$CACHE/target}
# Some tools change directory.
[[ $CARGO_TARGET_DIR == /* ]] || CARGO_TARGET_DIR=$PWD/$CARGO_TARGET_DIR
export PATH=$CACHE/bin:$CACHE/wasm-bindgen/bin:$PATH
mkdir -p "$CACHE/bin"

FALLBACK_RUST=1.96.0
OLDEST_NODE=24

say() { echo "dev: $*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  say "$*"
  exit 1
}

# link DIRECTORY COMMAND...
link() {
  local command
  for command in "${@:2}"; do
    [ -x "$1/$command" ] && ln -sf "$1/$command" "$CACHE/bin/$command" || return 1
  done
  hash -r
}

# from_conda PREFIX PACKAGE...
from_conda() {
  have micromamba || return 1
  say "installing ${*:2} from conda-forge into $1"
  local verb=create
  [ -d "$1/conda-meta" ] && verb=install
  micromamba "$verb" --yes --quiet --root-prefix "$CACHE/conda" --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# conda_tool PACKAGE COMMAND...
conda_tool() {
  link "$TOOLS/bin" "${@:2}" || { from_conda "$TOOLS" "$1" && link "$TOOLS/bin" "${@:2}"; }
}

# from_cargo ROOT CRATE [OPTION...]
from_cargo() {
  say "building $2 from crates.io into $1/bin, which takes some minutes"
  CARGO_PROFILE_DEV_DEBUG=false CARGO_TARGET_DIR=$CACHE/scratch cargo install --quiet --root "$1" "${@:2}"
  rm -rf "$CACHE/scratch"
}

from_apt() {
  have apt-get || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2)
  if [ "$(id -u)" != 0 ]; then
    sudo --non-interactive true 2>/dev/null || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "installing $* for the whole system, with apt-get"
  "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "$@" >/dev/null
}

# within SECONDS COMMAND... (macOS has no `timeout`)
within() {
  perl -e 'alarm shift; exec @ARGV or exit 127' "$@"
}

has_wasm32() {
  [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]
}

need_wasm32() {
  has_wasm32 && return
  [ -d "$TOOLS/lib/rustlib/wasm32-unknown-unknown" ] && return
  local failed=$CACHE/rustup-failed
  if have rustup && [ ! -e "$failed" ]; then
    say "adding the wasm32 target with rustup"
    within 90 rustup target add wasm32-unknown-unknown && return
    say "rustup could not add it, and is not asked again while $failed exists"
    touch "$failed"
  fi
  from_conda "$TOOLS" "rust=$FALLBACK_RUST" "rust-std-wasm32-unknown-unknown=$FALLBACK_RUST" ||
    fail "Rust's wasm32 target is missing: run \`rustup target add wasm32-unknown-unknown\`, or install micromamba"
}

# Runs a command with a Rust that has the wasm32 target. Its builds are kept apart, as it may be another version.
for_wasm32() (
  has_wasm32 || PATH=$CACHE/bin:$TOOLS/bin:$PATH
  CARGO_TARGET_DIR=$CARGO_TARGET_DIR/wasm32 "$@"
)

# The command must be of the very version that the page links.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  has_wasm_bindgen "$version" && return
  released_wasm_bindgen "$version" && has_wasm_bindgen "$version" && return
  # Its default feature is TLS, which only a remote WebDriver needs.
  from_cargo "$CACHE/wasm-bindgen" wasm-bindgen-cli --version "$version" --debug --no-default-features --force
}

has_wasm_bindgen() {
  hash -r
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $1" ]
}

# conda-forge has no package of it.
released_wasm_bindgen() {
  local release=https://github.com/wasm-bindgen/wasm-bindgen/releases/download/$1 platform
  platform=$(uname -m | sed 's/arm64/aarch64/')-$(uname -s | sed 's/Linux/unknown-linux-musl/; s/Darwin/apple-darwin/')
  say "installing wasm-bindgen from $release into $CACHE/wasm-bindgen/bin"
  mkdir -p "$CACHE/wasm-bindgen/bin"
  curl -fsSL --connect-timeout 10 "$release/wasm-bindgen-$1-$platform.tar.gz" |
    tar -xz --strip-components 1 -C "$CACHE/wasm-bindgen/bin" 2>/dev/null
}

need_trunk() {
  need_wasm_bindgen
  have trunk || conda_tool trunk=0.21 trunk || from_cargo "$CACHE" trunk --version '^0.21' --locked
}

need_cargo_mutants() {
  have cargo-mutants || from_cargo "$CACHE" cargo-mutants --version '^27' --debug --locked
}

need_cargo_fuzz() {
  have cargo-fuzz || from_cargo "$CACHE" cargo-fuzz --debug --locked
}

need_node() {
  have npm && node -e "process.exit(parseInt(process.versions.node) < $OLDEST_NODE ? 1 : 0)" && return
  conda_tool "nodejs>=$OLDEST_NODE" node npm npx && return
  local releases=https://nodejs.org/dist/latest-v24.x platform archive
  platform=$(uname -sm | tr 'A-Z ' 'a-z-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
  say "installing Node from $releases into $CACHE/node"
  archive=$(curl -fsSL "$releases/SHASUMS256.txt" | grep -o "node-.*-$platform.tar.gz") ||
    fail "Node $OLDEST_NODE or newer is missing, and could not be fetched"
  mkdir -p "$CACHE/node"
  curl -fsSL "$releases/$archive" | tar -xz --strip-components 1 -C "$CACHE/node"
  link "$CACHE/node/bin" node npm npx
}

need_packages() {
  need_node
  cmp -s package-lock.json node_modules/.installed && return
  say "installing the JavaScript packages into node_modules/"
  npm ci --loglevel error --ignore-scripts
  cp package-lock.json node_modules/.installed
}

find_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell || cat "$CACHE/chrome/shell" 2>/dev/null || true)}
  export CHROMIUM
  [ -n "$CHROMIUM" ] && have chromedriver
}

# Sets CHROMIUM to the browser's path, unless it is set already. It is the headless shell, since the whole browser
# builds a window for each test, which doubles the time.
need_chromium() {
  find_chromium && return
  from_apt chromium-headless-shell chromium-driver fonts-dejavu-core && find_chromium && return
  need_node
  say "installing Chrome's headless shell and its driver into $CACHE/chrome"
  local install=(npx --yes @puppeteer/browsers install --path "$CACHE/chrome" --format '{{path}}') driver
  CHROMIUM=$("${install[@]}" chrome-headless-shell@stable)
  driver=$("${install[@]}" chromedriver@stable)
  echo "$CHROMIUM" >"$CACHE/chrome/shell"
  link "$(dirname "$driver")" chromedriver
}

# Sets FIREFOX to the browser's path, unless it is set already.
find_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
  export FIREFOX
  [ -n "$FIREFOX" ]
}

need_firefox() {
  find_firefox && return
  from_apt firefox-esr && find_firefox && return
  need_node
  say "finding or installing Firefox in $CACHE/firefox"
  FIREFOX=$(npx --yes @puppeteer/browsers install --path "$CACHE/firefox" --format '{{path}}' firefox@stable)
}

need_mdbook() {
  have mdbook || conda_tool mdbook mdbook || from_cargo "$CACHE" mdbook --locked
}

need_clang() {
  have clang-22 && have llvm-link-22 && have lli-22 && return
  from_apt clang-22 llvm-22 && return
  local bin=$CACHE/clang/bin tool
  if ! from_conda "$CACHE/clang" clangxx=22 llvm-tools=22; then
    have brew || fail "Clang and LLVM 22 are missing: install them, or micromamba so that this script can"
    say "installing llvm@22 with Homebrew"
    brew install --quiet llvm@22
    bin=$(brew --prefix llvm@22)/bin
  fi
  for tool in clang clang++ llvm-link opt lli; do
    ln -sf "$bin/$tool" "$CACHE/bin/$tool-22"
  done
}

need_pip() {
  python3 -m pip --version >/dev/null 2>&1 || from_apt python3-pip || conda_tool pip python3 ||
    fail "Python's pip is missing: install it, or micromamba so that this script can"
}

# What Clang needs to make the WebAssembly that ours is measured against.
need_wasi_sdk() {
  have wasm-ld-22 && [ -d /usr/include/wasm32-wasi/c++ ] && return
  from_apt lld-22 wasi-libc libc++-22-dev-wasm32 libc++abi-22-dev-wasm32 libclang-rt-22-dev-wasm32 ||
    fail "the benchmark needs Debian's lld-22, wasi-libc and LLVM 22's C++ libraries for wasm32"
}

need_linters() {
  if ! cargo fmt --version >/dev/null 2>&1 || ! cargo clippy --version >/dev/null 2>&1; then
    say "adding rustfmt and clippy with rustup"
    within 90 rustup component add rustfmt clippy
  fi
  have shellcheck || conda_tool shellcheck shellcheck || from_apt shellcheck ||
    { have brew && say "installing shellcheck with Homebrew" && brew install --quiet shellcheck; } ||
    fail "shellcheck is missing: install it, or micromamba so that this script can"
  have actionlint || conda_tool actionlint actionlint ||
    { have brew && say "installing actionlint with Homebrew" && brew install --quiet actionlint; } ||
    fail "actionlint is missing: install it, or micromamba so that this script can"
}
