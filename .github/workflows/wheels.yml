# Builds and tests every wheel and the sdist. It publishes nothing.
name: wheels

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: .ci/run

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        # One wheel for each interpreter: the stable ABI makes tuples slower to build.
        python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.14t", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: auto
          # Linux builds in a container, which has its own interpreters.
          args: --release --out dist --interpreter ${{ runner.os == 'Linux' && matrix.python || 'python' }}
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install --group test dist/*.whl
      - run: python -m pytest
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install --group test dist/*.tar.gz
      - run: python -m pytest
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist
