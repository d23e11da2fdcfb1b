name: CI

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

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
      - uses: actions/upload-artifact@v4
        with:
          name: windows-zip
          path: dist/chronos-*-windows.zip
          if-no-files-found: error

  release:
    if: github.event_name == 'release'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows-zip
      - run: gh release upload "$GITHUB_REF_NAME" chronos-*-windows.zip --repo "$GITHUB_REPOSITORY" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
