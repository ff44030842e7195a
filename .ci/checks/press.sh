#!/usr/bin/env bash
# Builds the example for print, and converts it with the command that docs/authors/print.md gives.
source .ci/tools.sh
need_apt ghostscript poppler-utils

command=$(sed -n '/^gs /,/ID-interior.pdf$/p' docs/authors/print.md)
# Without compression, the pages' colours can be read.
command=${command/gs /gs -dCompressPages=false }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$EEMC_PDF" build content/soggy-fen --to print --out "$work/build"
cd "$work"

# The pages, with their trim and bleed.
boxes() { pdfinfo -box -l 999 "$1" | grep -E '^Pages|TrimBox|BleedBox'; }

for part in interior cover; do
  step "the $part as PDF/X in CMYK"
  bash -ec "${command/ID-interior/soggy-fen-$part}"
  diff <(boxes "build/soggy-fen-$part.pdf") <(boxes press.pdf)
  grep -aq 'GTS_PDFXVersion' press.pdf
  grep -aq '/OutputIntents' press.pdf
  grep -aqE 'DeviceCMYK|^[0-9. ]+ k$' press.pdf
  if grep -aqE 'DeviceRGB|^[0-9. ]+ (rg|RG)$' press.pdf; then
    echo "some of it is still RGB"
    exit 1
  fi
  if [ $part = interior ]; then pdftotext press.pdf - | grep -c 'Toll Heron'; fi
done
