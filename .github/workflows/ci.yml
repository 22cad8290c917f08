name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    name: Lint, test, and gate by instruction count
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      # Without git, the checkout would have no history to gate against.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: instructions
          path: build/gate
          if-no-files-found: ignore

  time:
    name: Gate by time
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - id: gate
        uses: ./
        with:
          suite: .ci/gate.ini
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: time
          path: ${{ steps.gate.outputs.folder }}
          if-no-files-found: ignore
