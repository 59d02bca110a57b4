#!/usr/bin/env bash
# `scripts/compiler.sh PROFILE FOLDER` builds the compiler's WebAssembly module, and copies it and its bindings to FOLDER.
# Trunk could do so too, but would bind the module anew after each edit of the page.
set -euo pipefail
profile=$1
target=${CARGO_TARGET_DIR:-target}
linked=$target/wasm32-unknown-unknown/$profile/compiler.wasm
bound=$target/compiler/$profile

cargo build --locked --target wasm32-unknown-unknown --profile "$profile" \
  --package coroscope-web --features browser --bin compiler
packed=$bound/compiler_bg.wasm.zst
if [[ ! -e $packed || $(find "$linked" scripts/shrink -newer "$packed") ]]; then
  # Under another name until it is whole, in case the build is interrupted.
  wasm-bindgen --target no-modules --no-typescript --out-dir "$bound.partial" "$linked"
  level=1
  if [[ $profile != web-dev ]]; then
    node scripts/shrink/index.ts "$bound.partial/compiler_bg.wasm"
    level=19
  fi
  node scripts/shrink/pack.ts $level "$bound.partial/compiler_bg.wasm"
  rm -rf "$bound"
  mv "$bound.partial" "$bound"
fi
cp "$bound"/* "$2"
