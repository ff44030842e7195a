# shellcheck shell=bash
# Sourced by every check, from the project's folder. Tools are installed once, under target/tools.
set -euo pipefail

TARGET="${CARGO_TARGET_DIR:-$PWD/target}"
TOOLS="${EEMC_TOOLS:-$TARGET/tools}"
# Copies that .ci/run makes, so that every build can share one target folder.
export EEMC="${EEMC:-$TARGET/programs/default/eemc}"
export EEMC_PDF="${EEMC_PDF:-$TARGET/programs/pdf/eemc}"
mkdir -p "$TOOLS"

step() { printf '\n== %s\n' "$1"; }

# need_apt PACKAGE...
need_apt() {
  if ! dpkg -s "$@" >/dev/null 2>&1; then
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    DEBIAN_FRONTEND=noninteractive "${as_root[@]}" apt-get install -y -qq "$@" >/dev/null
  fi
}

# need_conda PACKAGE: puts its programs on the PATH.
need_conda() {
  [ -d "$TOOLS/$1/bin" ] || micromamba create -q -y -p "$TOOLS/$1" -c conda-forge "$1"
  PATH="$PATH:$TOOLS/$1/bin"
}

# need_pip PACKAGE...: puts their programs on the PATH.
need_pip() {
  [ -d "$TOOLS/python" ] || python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install -q --disable-pip-version-check "$@"
  PATH="$TOOLS/python/bin:$PATH"
}

# need_npm FOLDER: installs what its package.json names.
need_npm() {
  npm install --prefix "$1" --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel=error
}
