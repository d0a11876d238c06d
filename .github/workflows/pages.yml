name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  # A fork starts with no run, so its owner needs a button.
  workflow_dispatch:

# Whole runs on one branch take turns, so that an older commit cannot be deployed after a newer one.
concurrency: ${{ github.workflow }}-${{ github.ref }}

permissions:
  contents: read

jobs:
  test:
    # Later releases of Ubuntu may rename WebKit's driver.
    runs-on: ubuntu-24.04
    env:
      # A new release of clippy or rustfmt brings new rules, which would stop a deploy.
      RUSTUP_TOOLCHAIN: 1.95.0
      ROC_EXPLORER_NO_SKIPS: 1
      # A site on its own domain names it in this variable, for the sitemap and the preview pictures.
      SITE_URL: ${{ vars.SITE_URL }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/roc-explorer
            ~/.cargo/registry
          key: tools-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'scripts/*/Cargo.lock', 'scripts/constraints.txt') }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y --no-install-recommends r-cran-proc texlive-latex-base webkit2gtk-driver xvfb xauth
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
