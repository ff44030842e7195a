name: eemc
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Set the repository variable EEMC_SOURCE to the Git address that you installed eemc from.
      - run: cargo install --locked --git "$EEMC_SOURCE" eemc
        env:
          EEMC_SOURCE: ${{ vars.EEMC_SOURCE }}
      - run: eemc check --deny-warnings
