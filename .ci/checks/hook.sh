#!/usr/bin/env bash
# Runs the hooks of .pre-commit-hooks.yaml with pre-commit itself.
source .ci/installing.sh
need_pip pre-commit
quick_installs
copy_source "$SCRATCH/source"
export PRE_COMMIT_HOME="$SCRATCH/pre-commit"

# expect STATUS TEXT COMMAND...
expect() {
  local status=0
  "${@:3}" >"$SCRATCH/log" 2>&1 || status=$?
  if [ "$status" != "$1" ] || ! grep -qF -- "$2" "$SCRATCH/log"; then
    cat "$SCRATCH/log"
    fail "Expected status $1 and \"$2\", and got status $status, from: ${*:3}"
  fi
}

try_hook() { pre-commit try-repo "$SCRATCH/source" "$1" --verbose; }

# repository NAME PACK: enters a new repository, with a pack in the folder PACK.
repository() {
  step "$1"
  mkdir "$SCRATCH/$1"
  cd "$SCRATCH/$1" || exit
  "$EEMC" init "$2" 2>/dev/null
  echo 'No chapter, so [[this]] is no link.' >README.md
  commit_all .
}

spoil() {
  sed -i 's/^parley = .*/parley = 9/' "$1"
  git add "$1"
}

repository compiled .
spoil adversaries.toml
expect 1 parley-range try_hook eemc

# try-repo compiles eemc on every run, so the rest use the hook that finds it on the PATH.
PATH="$(dirname "$EEMC"):$PATH"

repository top .
printf '[project]\nname = "site"\n' >pyproject.toml
git add -A
expect 1 'pyproject.toml:' try_hook eemc-installed
sed -i 's/^\[pack\]$/&\nexclude = ["pyproject.toml"]/' eem.toml
git add -A
expect 0 'no errors or warnings' try_hook eemc-installed
spoil adversaries.toml
expect 1 adversaries.toml: try_hook eemc-installed

repository formatting .
expect 0 '0 files changed' try_hook eemc-fmt-installed
sed -i 's/^parley = /parley=/' adversaries.toml
git add -A
expect 1 'Formatted adversaries.toml' try_hook eemc-fmt-installed

repository removal .
echo '[[Toll Toad]] waits.' >intro.md
sed -i 's/^# chapters/chapters/' eem.toml
commit_all .
expect 0 'no errors or warnings' try_hook eemc-installed
git rm -q intro.md
expect 1 'the pack has no file' try_hook eemc-installed

repository subfolder 'packs/my fen'
printf '[project]\nname = "site"\n' >pyproject.toml
git add -A
expect 1 "Give a pack's path" try_hook eemc-installed
# try-repo takes no arguments for a hook.
cat >.pre-commit-config.yaml <<CONFIG
repos:
  - repo: $SCRATCH/source
    rev: $(git -C "$SCRATCH/source" rev-parse HEAD)
    hooks:
      - id: eemc-installed
        args: [packs/my fen, --deny-warnings]
CONFIG
git add -A
expect 0 'no errors or warnings' pre-commit run --verbose
spoil 'packs/my fen/adversaries.toml'
expect 1 'packs/my fen/adversaries.toml:' pre-commit run
