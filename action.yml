name: eemc
description: Checks a Land of Eem supplement, marks its faults in the pull request, and can build it.
branding:
  icon: book-open
  color: green

inputs:
  path:
    description: The pack's folder, from the top of the repository.
    default: .
  deny-warnings:
    description: Whether warnings fail the check too, true or false.
    default: "false"
  build:
    description: What to build after the check, such as html,pdf. If empty, nothing is built.
    default: ""
  out:
    description: Where to write what is built. If empty, build/ in the pack.
    default: ""

# Inputs reach the scripts only through `env`, so that none is ever read as a command.
runs:
  using: composite
  steps:
    - name: Work out which eemc is needed
      id: plan
      shell: bash
      env:
        SOURCE: ${{ github.action_path }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
        BUILD: ${{ inputs.build }}
      run: |
        if [ "$DENY_WARNINGS" != true ] && [ "$DENY_WARNINGS" != false ]; then
          echo "::error::deny-warnings must be true or false."
          exit 2
        fi
        # PDF support takes several times longer to compile, so it is left out unless it is used.
        features=
        shopt -s nocasematch
        if [[ "$BUILD" =~ pdf|cards|print|png ]]; then features=pdf; fi
        cd "$SOURCE" || exit
        digest=$(find . \( -name .git -o -name target \) -prune -o -type f -print0 |
          LC_ALL=C sort -z | xargs -0 git hash-object --no-filters | git hash-object --stdin)
        key="eemc-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-${features:-plain}-$digest"
        {
          echo "features=$features"
          echo "key=$key"
          echo "root=$RUNNER_TEMP/$key"
        } >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/$key/bin" >>"$GITHUB_PATH"

    - name: Look for it in the cache
      id: cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.root }}

    - name: Compile eemc
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        SOURCE: ${{ github.action_path }}
        FEATURES: ${{ steps.plan.outputs.features }}
        ROOT: ${{ steps.plan.outputs.root }}
      run: |
        if ! command -v cargo >/dev/null; then
          echo "::error::This runner has no Rust to compile eemc with. Install Rust in an earlier step."
          exit 2
        fi
        cargo install --locked --path "$SOURCE" --root "$ROOT" --features "$FEATURES"

    # Before the check, so that a pack with faults does not cost a second compilation.
    - name: Keep it in the cache
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.root }}

    - name: Check the pack
      shell: bash
      env:
        PACK: ${{ inputs.path }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
      run: |
        options=(--format github)
        if [ "$DENY_WARNINGS" = true ]; then options+=(--deny-warnings); fi
        eemc check "${options[@]}" -- "${PACK:-.}"

    - name: Build the pack
      if: inputs.build != ''
      shell: bash
      env:
        PACK: ${{ inputs.path }}
        BUILD: ${{ inputs.build }}
        OUT: ${{ inputs.out }}
      run: eemc build --to="${BUILD//[[:space:]]/}" ${OUT:+"--out=$OUT"} -- "${PACK:-.}"
