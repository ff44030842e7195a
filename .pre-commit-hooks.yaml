# No file names are passed, and any commit runs the hook: a change to one file, or its removal, can break another.
- id: eemc
  name: eemc check
  description: Checks a Land of Eem supplement. pre-commit compiles eemc the first time.
  language: rust
  entry: eemc check
  pass_filenames: false
  always_run: true

- id: eemc-installed
  name: eemc check
  description: Checks a Land of Eem supplement with the eemc that is on the PATH.
  language: system
  entry: eemc check
  pass_filenames: false
  always_run: true

- id: eemc-fmt
  name: eemc fmt
  description: Formats a Land of Eem supplement. pre-commit compiles eemc the first time.
  language: rust
  entry: eemc fmt
  pass_filenames: false
  always_run: true

- id: eemc-fmt-installed
  name: eemc fmt
  description: Formats a Land of Eem supplement with the eemc that is on the PATH.
  language: system
  entry: eemc fmt
  pass_filenames: false
  always_run: true
