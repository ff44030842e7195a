#!/usr/bin/env bash
# Lints every workflow, then runs the action and the authors' workflow on a stand-in for GitHub's runner.
source .ci/installing.sh
need_conda actionlint
need_conda shellcheck
need_pip pyyaml

step actionlint
actionlint .github/workflows/*.yml

# An author's repository: the workflow from `init`, those in the docs, and the action where they fetch it to.
"$EEMC" init "$SCRATCH/pack" 2>/dev/null
awk -v folder="$SCRATCH/pack/.github/workflows" '
  /^```/ { file = $0 == "```yaml workflow" ? folder "/docs-line-" NR ".yml" : ""; next }
  file { print > file }' docs/reference/ci.md
mkdir "$SCRATCH/pack/.eemc"
cp action.yml "$SCRATCH/pack/.eemc"
commit_all "$SCRATCH/pack"
(cd "$SCRATCH/pack" && actionlint .github/workflows/eemc.yml .github/workflows/docs-line-*.yml)

step "the action and the authors' workflow"
quick_installs
copy_source "$SCRATCH/source"
SOURCE="$SCRATCH/source" python3 -B -m unittest discover --start-directory tests/external/workflows
