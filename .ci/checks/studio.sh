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
EEMC="$EEMC_PDF" npm run --silent --prefix studio test
