#!/usr/bin/env bash
# The `pdf` feature. It has a target folder of its own, so that $EEMC stays the default build.
source .ci/tools.sh
need_apt poppler-utils fonts-dejavu-core
export CARGO_TARGET_DIR="$TARGET/pdf"
cargo clippy --locked --all-targets --features pdf -- -D warnings
cargo test --locked --features pdf --test it pdf::
