# Tests every push and pull request, and publishes main's site on GitHub Pages.
# The repository's Settings → Pages must name "GitHub Actions" as the source.
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - name: Choose the Rust that the lints are written for
        run: |
          rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy --target wasm32-unknown-unknown
          rustup default 1.95
      - name: Install micromamba, through which ./dev gets its tools
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/coroscope
            ~/.cargo/registry
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/setup.sh') }}
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
