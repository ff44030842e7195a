#!/usr/bin/env bash
# Reads each export back with parsers that are not eemc's, and runs the data pack's example readers.
source .ci/tools.sh
tests=tests/external/exports

need_apt chromium fonts-urw-base35 fonts-liberation
need_npm "$tests"

step "exports, read back"
node --test "$tests"/*.test.mjs

step "the JavaScript reader's types"
"$tests/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict --module nodenext --skipLibCheck \
  --typeRoots "$tests/node_modules/@types" --types node docs/reference/examples/read-pack.mjs
