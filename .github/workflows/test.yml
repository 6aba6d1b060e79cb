name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  course:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        working-directory: 내 강의  # learners' folders have spaces and Hangul in their names
    steps:
      - uses: actions/checkout@v5
        with:
          path: 내 강의
          fetch-depth: 0  # `update` is tested on copies from earlier releases
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python start.py --help
      - name: Install the site's packages
        shell: bash
        run: .venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}/python -m pip install --group site
      - run: python start.py test --all

  everything:
    name: Lint, real models, browser and installs
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/toolcourse
          key: models-${{ hashFiles('utils/models/embedded/catalogue.py', 'utils/models/embedded/convert.py', 'utils/models/embedded/quantise.py') }}
      - run: .ci/run
