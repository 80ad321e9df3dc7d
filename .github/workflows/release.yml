# Builds and tries every package on each system. A tag also drafts a release, which a person publishes.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  packages:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      AWS_LC_SYS_PREBUILT_NASM: "1"
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python packaging/build.py
      - name: Install each package, and run smoke --mock with it
        run: python packaging/check.py
      - name: Run the mock beside an endpoint in containers
        if: runner.os == 'Linux'
        run: |
          cd dist/container
          ./frontdoor init --starter node --yes --config "$RUNNER_TEMP/frontdoor.toml"
          cp "$RUNNER_TEMP/endpoint.mjs" .
          ./frontdoor mock secrets >.env
          docker compose up --build --wait
          docker compose exec --no-TTY mock frontdoor smoke --yes
          docker compose down --volumes
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: dist/frontdoor*
  release:
    if: github.ref_type == 'tag'
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: artifacts
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # Every system builds the npm launcher, and one copy will do.
          mkdir dist
          find artifacts -type f -exec cp --force {} dist \;
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." dist/*
