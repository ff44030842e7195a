#!/usr/bin/env bash
# Each way of installing with cargo gives a program that works once its source is gone.
source .ci/installing.sh
quick_installs

copy_source "$SCRATCH/source"
(
  cd "$SCRATCH/source" || exit
  step "cargo install --path"
  cargo install --quiet --locked --path . --root "$SCRATCH/path"

  step "cargo install --git"
  cargo install --quiet --locked --git "file://$SCRATCH/source" eemc --root "$SCRATCH/git"

  step "cargo package"
  rm -f "$TARGET"/package/eemc-*.crate
  cargo package --quiet --locked --no-verify
  mkdir "$SCRATCH/unpacked"
  tar -xzf "$TARGET"/package/eemc-*.crate -C "$SCRATCH/unpacked" --strip-components=1
  cargo install --quiet --locked --path "$SCRATCH/unpacked" --root "$SCRATCH/crate"
)

# These builds leave out the pdf feature, so they do not show that the crate has the files that it embeds.
embedded="$(cd "$SCRATCH/source" && grep -rPzo --include='*.rs' \
  'include_(str|bytes)!\(\s*(concat!\(\s*)?"\K[^"]+' src | tr '\0' '\n')"
while IFS=: read -r file path; do
  [ -e "$SCRATCH/unpacked/$(dirname "$file")/$path" ] || fail "Cargo.toml's include lacks $path, which $file needs"
done <<<"$embedded"

rm -rf "$SCRATCH/source" "$SCRATCH/unpacked"
for way in path git crate; do
  step "the program from: $way"
  try_eemc "$SCRATCH/$way/bin/eemc"
done
