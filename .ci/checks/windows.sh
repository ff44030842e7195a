#!/usr/bin/env bash
# Lints the program and its tests as they are on Windows. Nothing is linked or run.
source .ci/tools.sh

windows=x86_64-pc-windows-msvc

# conda-forge has the standard library, for machines on which rustup cannot fetch it.
if [ ! -d "$(rustc --print target-libdir --target $windows)" ]; then
  if command -v micromamba >/dev/null; then
    version="$(rustc --version | cut -d ' ' -f 2)"
    sysroot="$TOOLS/windows-std-$version"
    [ -d "$sysroot/lib" ] ||
      micromamba create -q -y -p "$sysroot" -c conda-forge --no-deps "rust-std-$windows=$version"
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot=$sysroot"
  else
    rustup target add $windows
  fi
fi

# The setting stands in for mimalloc's build script, which would need a C compiler for Windows.
cargo clippy --locked --target $windows --config "target.$windows.mimalloc.rustc-link-lib=[]" \
  --bins --test it -- -D warnings
