#!/usr/bin/env bash
# Builds the Studio, lints it, and drives the built file in Chromium and Firefox.
source .ci/tools.sh
need_apt chromium firefox-esr

step "studio/build"
studio/build

step "tsc and eslint"
npm run --silent --prefix studio check

step "the browsers"
# The tests compare what the Studio publishes with this program's files, PDFs included.
CARGO_TARGET_DIR="$TARGET/pdf" cargo build --locked --features pdf
EEMC="$TARGET/pdf/debug/eemc" npm run --silent --prefix studio test
