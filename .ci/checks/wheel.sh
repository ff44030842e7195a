#!/usr/bin/env bash
# The wheel installs an eemc that makes PDFs, on a machine without Rust.
source .ci/installing.sh
need_pip 'maturin>=1.9,<2'

# Unoptimised, so that it shares the typst that is already built.
maturin build --profile dev --target-dir "$TARGET" --out "$SCRATCH/wheels"
python3 -m venv "$SCRATCH/venv"

PATH="$SCRATCH/venv/bin:/usr/bin:/bin"
pip install --quiet --disable-pip-version-check --no-index "$SCRATCH"/wheels/eemc-*.whl
try_eemc "$SCRATCH/venv/bin/eemc"

cd "$SCRATCH/my-pack" || exit
"$SCRATCH/venv/bin/eemc" build --to pdf,cards
for file in build/my-pack.pdf build/my-pack-cards.pdf; do
  [ "$(head -c 5 "$file")" = %PDF- ] || fail "$file is not a PDF"
done
