# Puts the Studio on GitHub Pages once CI has passed on main.
# In the repository's settings, the source of Pages must be "GitHub Actions".
name: Pages

on:
  workflow_run:
    workflows: [CI]
    branches: [main]
    types: [completed]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  studio:
    # The commit that is built is the head of main, so it must be the one that passed.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.head_sha == github.sha)
    uses: ./.github/workflows/studio.yml

  deploy:
    needs: studio
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: studio
          path: site
      - run: cp site/eemc-studio.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
