#!/usr/bin/env bash
# The HTML book and the live preview, in headless Chromium, at phone and laptop sizes.
source .ci/tools.sh
need_apt chromium poppler-utils
need_npm tests/external/browser
node --test tests/external/browser/all.js
