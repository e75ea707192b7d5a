name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      UNPLUG_MODELS: ${{ github.workspace }}/.models
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt

      # With no terminal to ask at, script/test only names these. The runner has Chromium already.
      - name: Install Linux's system packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends \
            libportaudio2 espeak-ng flite pulseaudio pulseaudio-utils libasound2-plugins

      - name: Install a voice for the Vosk tests
        if: runner.os == 'macOS'
        run: brew install espeak-ng

      - name: Restore the models
        id: models
        uses: actions/cache/restore@v5
        with:
          path: .models
          key: models-${{ runner.os }}-${{ hashFiles('models/*.py', 'tests/needs.py') }}
          restore-keys: models-${{ runner.os }}-

      - name: Test on Linux and macOS
        if: runner.os != 'Windows'
        run: script/test -ra

      - name: Test on Windows
        if: runner.os == 'Windows'
        shell: cmd
        run: script\test.cmd -ra

      # After failed tests too, once the last of the models is in.
      - name: Save the models
        if: ${{ !cancelled() && steps.models.outputs.cache-hit != 'true' && hashFiles('.models/piper-*-parts/settings.json') != '' }}
        uses: actions/cache/save@v5
        with:
          path: .models
          key: ${{ steps.models.outputs.cache-primary-key }}
