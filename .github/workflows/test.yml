name: Test

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  test:
    name: ${{ github.event_name == 'schedule' && 'Newest dependencies' || 'Pinned dependencies' }}
    runs-on: ubuntu-latest # comes with Chromium, Firefox, geckodriver and Node
    timeout-minutes: 60
    env:
      # The monthly run drops the pins, to hear of a breaking release before a learner does.
      PINS: ${{ github.event_name == 'schedule' && '/dev/null' || 'constraints.txt' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a test runs the notebooks of the last release
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.11' }}
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends r-base-core r-cran-proc fonts-lmodern
      - run: make node_modules/installed
      - run: make lint
        if: github.event_name != 'schedule'
      # The third-party reference files are not ours to publish.
      - run: make test PYTEST='--no-skips -m "not outside"'
      - run: .venv/bin/python -m tools.installs wheel
