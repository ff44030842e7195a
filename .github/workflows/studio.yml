# Builds eemc-studio.html as the artifact `studio`, for the release and for GitHub Pages.
name: Studio

on:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup target add wasm32-unknown-unknown
      - run: studio/build
      - uses: actions/upload-artifact@v6
        with:
          name: studio
          path: studio/dist/eemc-studio.html
          if-no-files-found: error
