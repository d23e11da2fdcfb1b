name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages. Ubuntu's chromium is a snap, which the tests cannot drive.
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: chronos-vscode
          path: editors/vscode/dist/chronos.vsix
          if-no-files-found: error
