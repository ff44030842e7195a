#!/usr/bin/env bash
# The HTML's search and the live preview, in headless Chromium.
source .ci/tools.sh
need_apt chromium
need_npm tests/external/browser
node --test tests/external/browser/*.test.js
