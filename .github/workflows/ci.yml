name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - name: Allow user namespaces, for Chromium's sandbox and the bad-disk tests
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run lint
      - run: npm run types
      - if: runner.os != 'Windows'
        run: npm test
      - name: Test the library and the window's logic (the agents' harness needs a POSIX shell)
        if: runner.os == 'Windows'
        run: npx vitest run packages
      # The deb must name a home page and a maintainer.
      - run: >-
          npm run package --
          "--config.extraMetadata.homepage=${{ github.server_url }}/${{ github.repository }}"
          "--config.linux.maintainer=${{ github.repository_owner }}"
      - uses: actions/upload-artifact@v4
        with:
          name: preamble-${{ runner.os }}
          path: |
            release/*.dmg
            release/*.zip
            release/*.exe
            release/*.deb
            release/*.tar.gz
