# On GitHub, this checks every push and pull request. For a tag, it also attaches the book to a release.
name: eemc

env:
  # SET THIS: between the quotes, put the Git address of eemc's source.
  EEMC_SOURCE: ""
  # Which eemc to use: a tag, a branch or a commit's full id. HEAD is the newest.
  EEMC_VERSION: "HEAD"

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # Into a hidden folder, which is no part of the pack.
      - name: Fetch eemc
        run: |
          if [ -z "$EEMC_SOURCE" ]; then
            echo "::error::EEMC_SOURCE is not set. At the top of .github/workflows/eemc.yml, give it the Git address of eemc's source."
            exit 1
          fi
          git init --quiet .eemc
          if ! git -C .eemc fetch --quiet --depth 1 -- "$EEMC_SOURCE" "$EEMC_VERSION"; then
            echo "::error::eemc could not be fetched. Check EEMC_SOURCE and EEMC_VERSION, at the top of .github/workflows/eemc.yml."
            exit 1
          fi
          git -C .eemc checkout --quiet FETCH_HEAD

      - name: Check the pack, and build it for a tag
        uses: ./.eemc
        with:
          path: .
          deny-warnings: true
          build: ${{ github.ref_type == 'tag' && 'html,json,pdf' || '' }}
          out: build

      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v6
        with:
          name: book
          path: build
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: book
          path: book

      - name: Attach the book to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          if gh release view "$TAG" >/dev/null 2>&1; then
            gh release upload "$TAG" book/* --clobber
          else
            gh release create "$TAG" book/* --verify-tag --generate-notes
          fi
