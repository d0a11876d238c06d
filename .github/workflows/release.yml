name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # The front end is the same on every system, so it is built once.
  front-end:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: The tag must name the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: node scripts/build-python.js --front-end
      - run: npm pack
      - uses: actions/upload-artifact@v5
        with:
          name: front-end
          path: python/roc_explorer/static
      - uses: actions/upload-artifact@v5
        with:
          name: package-npm
          path: roc-explorer-*.tgz

  wheel:
    needs: front-end
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v6
        with:
          name: front-end
          path: python/roc_explorer/static
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install -c scripts/constraints.txt maturin
      # Zig links against an old glibc, so that the wheel also installs on older systems.
      - if: runner.os == 'Linux'
        run: |
          python -m pip install -c scripts/constraints.txt ziglang
          maturin build --zig --compatibility manylinux2014 --out build/python
      - if: runner.os != 'Linux'
        run: maturin build --out build/python
      - name: The wheel must install and work
        run: |
          python -m pip install -c scripts/constraints.txt build/python/*.whl
          python -c "import roc_explorer as r; assert r.explore('www/samples/spam.csv').report['models'][0]['auc'] > 0.9"
      - uses: actions/upload-artifact@v5
        with:
          name: package-${{ matrix.os }}
          path: build/python/*.whl

  release:
    needs: wheel
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*.tgz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
