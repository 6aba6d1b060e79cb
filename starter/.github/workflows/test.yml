name: Test

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -e ".[dev]"
      - run: ruff check .
      - run: ruff format --check .
      - run: mypy
      - run: pytest

  # Runs once the repository has a variable MODEL, and that provider's key as a secret.
  # A pull request from a fork is given no secrets, so is left out.
  evaluate:
    if: vars.MODEL != '' && !github.event.pull_request.head.repo.fork
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install .
      # If your tools call an API, start the stand-in that evals/stand_ins.env names:
      # - run: python tests/stand_in_api.py & sleep 5
      - run: helpdesk eval --repeat 3
        env:
          MODEL: ${{ vars.MODEL }}
          MODEL_OPTIONS: ${{ vars.MODEL_OPTIONS }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL || 'https://api.openai.com/v1' }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
