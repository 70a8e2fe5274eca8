# Builds the sdist, builds the wheels from it, and tests each on its platform. A version tag, or a
# run by hand, takes every platform. Only a tag publishes. See docs/releasing.md.
name: wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: "1.95.0" # Pinned, so that a new lint cannot block a release.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - if: github.ref_type == 'tag'
        run: python .ci/release.py tag "$GITHUB_REF_NAME"
      - run: .ci/sdist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: sdist
          path: dist
          if-no-files-found: error

  oldest-rust:
    needs: sdist
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: "1.89"
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: sdist
      - run: tar -xzf queens_rs-*.tar.gz --strip-components=1
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sh tests/run

  wheel:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        # One wheel for each interpreter: the stable ABI makes tuples slower to build.
        python: >-
          ${{ fromJSON((github.ref_type == 'tag' || github.event_name == 'workflow_dispatch')
          && '["3.10", "3.11", "3.12", "3.13", "3.14", "3.14t", "3.15", "3.15t"]'
          || '["3.14"]') }}
        os: >-
          ${{ fromJSON((github.ref_type == 'tag' || github.event_name == 'workflow_dispatch')
          && '["ubuntu-24.04", "ubuntu-24.04-arm", "macos-15", "macos-15-intel", "windows-2025", "windows-11-arm"]'
          || '["ubuntu-24.04-arm", "macos-15", "windows-2025"]') }}
        exclude:
          - os: windows-11-arm
            python: "3.10" # CPython's installers for it begin at 3.11.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: sdist
      - run: tar -xzf queens_rs-*.tar.gz --strip-components=1
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      # Zig links against an old glibc, whatever the runner has.
      - if: runner.os == 'Linux'
        run: sh .ci/wheel --interpreter python --zig --compatibility manylinux2014
      - if: runner.os != 'Linux'
        run: sh .ci/wheel --interpreter python
      - run: python -m pip install --group test-wheel dist/*.whl
      - run: python -m pytest
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist
          if-no-files-found: error

  musllinux:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        # Docker's Alpine images have no free-threaded Python to test a wheel with.
        python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      VERSION: ${{ matrix.python }}
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: sdist
      - run: tar -xzf queens_rs-*.tar.gz --strip-components=1
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: |
          target=$(uname -m)-unknown-linux-musl
          rustup target add "$target"
          sh .ci/wheel --interpreter "python$VERSION" --zig --compatibility musllinux_1_2 --target "$target"
      - run: >-
          docker run --rm --volume "$PWD:/project" --workdir /project "python:$VERSION-alpine" sh -c
          'pip install --upgrade pip && pip install --group test-wheel dist/*.whl && python -m pytest'
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: wheel-musl-${{ matrix.os }}-${{ matrix.python }}
          path: dist
          if-no-files-found: error

  pyodide:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: sdist
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: sdist
      - run: tar -xzf queens_rs-*.tar.gz --strip-components=1
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      - run: sh .ci/pyodide
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: wheel-pyodide
          path: dist
          if-no-files-found: error

  metadata:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: [checks, oldest-rust, wheel, musllinux, pyodide]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - run: pipx run twine check --strict dist/*

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: metadata
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    environment: pypi
    permissions:
      id-token: write # Trusted publishing, and signing the attestations.
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@7245906fb61fa33a13554f9d5fb856fe61758086 # v1.14.3
        with:
          attestations: true
