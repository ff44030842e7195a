#!/usr/bin/env bash
# Drives the language server from a real Neovim, set up exactly as docs/reference/editors.md says.
source .ci/tools.sh
need_conda nvim

project="$PWD"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
awk '/^```/ { inside = ($0 == "```lua"); next } inside' docs/reference/editors.md >"$scratch/init.lua"
mkdir "$scratch/Fen pack é"
cd "$scratch/Fen pack é" || exit
cp "$project/tests/external/neovim/slips.toml" .
printf '[pack]\nid = "fen"\nname = "Fen"\nversion = "1.0.0"\nchapters = ["intro.md"]\n' >eem.toml
printf '# Intro\n' >intro.md

step "an author's sitting in Neovim"
# By its full path, as Debian's older nvim may come first on the PATH.
PATH="$(dirname "$EEMC"):$PATH" XDG_STATE_HOME="$scratch" XDG_CACHE_HOME="$scratch" \
  "$TOOLS/nvim/bin/nvim" --clean --headless -n -u "$scratch/init.lua" -l "$project/tests/external/neovim/drive.lua"

step "what it saved checks clean"
"$EEMC" check --deny-warnings
