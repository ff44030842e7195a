#!/usr/bin/env bash
# Lints and type-checks every tracked file that is shell, Python or JavaScript.
source .ci/tools.sh
need_conda shellcheck
need_pip ruff==0.17.8 mypy==2.5.0
need_npm .ci/lint
PATH="$PWD/.ci/lint/node_modules/.bin:$PATH"

step shellcheck
git ls-files -z '*.sh' .ci/run studio/build | xargs -0 shellcheck --external-sources

step "ruff and mypy"
# Without a version, ruff takes the wheel's, from pyproject.toml.
git ls-files -z '*.py' | xargs -0 -r ruff check --no-cache --target-version py311
# One at a time, since scripts in different folders may share a name.
git ls-files -z '*.py' ':!tests/' | xargs -0 -r -n 1 mypy --strict --cache-dir "$TARGET/mypy"

step "eslint and tsc"
git ls-files -z '*.js' '*.mjs' ':!tests/fixtures/' | xargs -0 eslint --config .ci/lint/eslint.config.mjs --max-warnings 0
git ls-files -z 'templates/*.js' 'templates/*.ts' | xargs -0 tsc --allowJs --checkJs --strict --noEmit --target es2022 --lib es2022,dom,dom.iterable
