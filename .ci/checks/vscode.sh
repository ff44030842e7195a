#!/usr/bin/env bash
# Type-checks and packages the VS Code extension, and tries what is in the archive.
source .ci/installing.sh
need_npm editors/vscode

npm run --silent --prefix editors/vscode check
rm -f editors/vscode/eemc.vsix
npm run --silent --prefix editors/vscode package
python3 -m zipfile --extract editors/vscode/eemc.vsix "$SCRATCH"

export EXTENSION="$SCRATCH/extension"
[ -s "$SCRATCH/extension.vsixmanifest" ] || fail "the archive has no manifest"
diff <(printf '%s\n' extension.js node_modules package.json readme.md) <(LC_ALL=C ls -A "$EXTENSION")
# Fails if a package that the extension needs is missing.
npm ls --prefix "$EXTENSION" --omit=dev --all
[ ! -e "$EXTENSION/node_modules/typescript" ] || fail "the archive holds development tools"

version="$(node -p 'require(process.env.EXTENSION + "/package.json").version')"
[ "eemc $version" = "$("$EEMC" --version)" ] || fail "the extension's version is not eemc's"
node --test tests/external/vscode/extension.test.js
