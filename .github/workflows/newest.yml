# Learners get the locked versions. This tells us when a new release would break a lesson, or marks
# a model that the course names as deprecated. It also runs every lesson on every provider's stand-in.
name: Weekly

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  providers:
    name: Every lesson on every provider
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python start.py --help
      - run: .venv/bin/python -m pytest -q -ra --numprocesses=auto --every-provider tests/providers
      - name: The install cell for hosted notebooks
        if: ${{ !cancelled() }}
        run: python -m pip install uv && .venv/bin/python -m pytest -q .ci/test_hosted.py

  course:
    name: Newest libraries
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - name: Turn each pin into a lower bound, and lock the newest releases
        run: |
          python -m pip install uv
          sed -i -E '/faiss-cpu/!s/==([0-9])/>=\1/' pyproject.toml
          .ci/lock --upgrade
          git diff --unified=0 requirements.txt
      - run: python start.py --help && .venv/bin/python -m pip install --group site
      - run: python start.py test --all
      - name: No model that the course names is being retired
        if: ${{ !cancelled() }}
        run: .venv/bin/python -m tests.providers.retirements
