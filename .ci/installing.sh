# shellcheck shell=bash
# Shared by the checks that install eemc as a user would, outside the checkout.
source .ci/tools.sh

SCRATCH="$(mktemp -d)"
trap 'rm -rf "$SCRATCH"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

# commit_all FOLDER: makes it a Git repository that holds its files.
commit_all() {
  git -C "$1" init -q
  git -C "$1" add -A
  git -C "$1" -c user.name=ci -c user.email=ci@example.invalid -c commit.gpgsign=false commit -qm Test
}

# copy_source FOLDER: a repository of the project as it is now, committed or not.
copy_source() {
  mkdir -p "$1"
  git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -xm -C "$1"
  commit_all "$1"
}

# From here on, `cargo install` makes a locked debug build, with dependencies that are compiled only once.
quick_installs() {
  mkdir "$SCRATCH/quick"
  cat >"$SCRATCH/quick/cargo" <<SCRIPT
#!/usr/bin/env bash
export CARGO_TARGET_DIR=${TARGET@Q}
if [ "\$1" = install ]; then
  [[ " \$* " == *" --locked "* ]] || set -- "\$@" --locked
  set -- "\$@" --debug
  # Cargo goes by dates, and could take one copy of the source for another.
  rm -rf "\$CARGO_TARGET_DIR"/debug/.fingerprint/eemc-*
fi
exec $(printf %q "$(command -v cargo)") "\$@"
SCRIPT
  chmod +x "$SCRATCH/quick/cargo"
  PATH="$SCRATCH/quick:$PATH"
}

# try_eemc PROGRAM: starts, checks and builds a pack, which it leaves in $SCRATCH/my-pack.
try_eemc() {
  rm -rf "$SCRATCH/my-pack"
  (
    cd "$SCRATCH" || exit
    "$1" init my-pack
    cd my-pack || exit
    "$1" check --deny-warnings
    "$1" build
    for kind in md html json; do
      grep -q 'Toll Toad' "build/my-pack.$kind" || fail "my-pack.$kind lacks the pack's adversary"
    done
  )
}
