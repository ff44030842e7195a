# For a tag such as v1.2.3, drafts a release with the Studio, programs, wheels and the VS Code extension.
# Started by hand on a branch, it only builds them. Nothing goes to a package registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { os: macos-15-intel, platform: macos-x86_64 }
          - { os: macos-latest, platform: macos-aarch64 }
          - { os: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    env:
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Compare the tag with Cargo.toml
        if: github.ref_type == 'tag'
        run: |
          if ! grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml; then
            echo "::error::The tag is not the version in Cargo.toml."
            exit 1
          fi

      # A program needs a C library as new as the one that it was built with. manylinux's is old.
      - name: Build the wheel in manylinux
        if: runner.os == 'Linux'
        uses: PyO3/maturin-action@v1
        with:
          manylinux: "2_28"
          args: --release --features pdf --out dist

      - name: Build the wheel
        if: runner.os != 'Linux'
        run: |
          python -m pip install 'maturin>=1.9,<2'
          maturin build --release --features pdf --out dist

      - name: Install it and try it
        run: |
          python -m pip install --no-index dist/*.whl
          cd "$RUNNER_TEMP"
          eemc init my-pack
          eemc check my-pack --deny-warnings
          eemc build my-pack --to md,html,json,pdf,cards

      - name: Pack the program on its own
        env:
          NAME: eemc-${{ matrix.platform }}
        run: |
          mkdir "$NAME"
          cp LICENSE README.md "$NAME"
          cp content/srd/README.md "$NAME/SRD.md"
          cat templates/fonts/*.txt >"$NAME/FONTS.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/eemc.exe "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/eemc "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  vscode:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - working-directory: editors/vscode
        run: |
          npm install --ignore-scripts
          npm run package
      - uses: actions/upload-artifact@v6
        with:
          name: vscode
          path: editors/vscode/eemc.vsix
          if-no-files-found: error

  studio:
    uses: ./.github/workflows/studio.yml

  release:
    if: github.ref_type == 'tag'
    needs: [program, vscode, studio]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum eemc* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --generate-notes
