name: Test and release

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    container:
      image: swift:6.3-bookworm
      # Something must reap the detached processes that the tests end.
      options: --init
    steps:
      - name: Install what the next two steps need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v5
        with:
          # .ci/run installs from a clone of this one.
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Trust the checkout, which belongs to the runner's user
        run: git config --global --add safe.directory '*'
      - run: .ci/run
      - if: github.ref_type == 'tag'
        run: integrations/package packages
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: packages
          if-no-files-found: error

  macos:
    runs-on: macos-26
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: brew install bash fish openssl
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the tmux that .ci/run pins
        # Homebrew offers only the newest tmux. The link keeps conda-forge's other programs, such as openssl, off PATH.
        run: |
          micromamba create --quiet --yes --prefix "$RUNNER_TEMP/tmux" --channel conda-forge 'tmux==3.6a'
          mkdir "$RUNNER_TEMP/tmux-only"
          ln -s "$RUNNER_TEMP/tmux/bin/tmux" "$RUNNER_TEMP/tmux-only"
          echo "$RUNNER_TEMP/tmux-only" >>"$GITHUB_PATH"
      - name: Test
        # The tests run side by side, and need more than the usual 256 descriptors.
        run: ulimit -n 4096 && TICKLINE_SLOW_TESTS=1 swift test
      - run: integrations/package packages
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: macos
          path: packages
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: linux
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: ubuntu-*
          path: built
      - name: Gather the packages under one list of checksums
        run: |
          mkdir release
          cp built/*/tickline* release
          cat built/*/SHA256SUMS >release/SHA256SUMS
          cd release
          sha256sum --check SHA256SUMS
          # The tag must name the version that was built.
          test -f "tickline_${TAG#v}_amd64.deb"
      - name: Attach them to the release
        run: |
          gh release view "$TAG" >/dev/null 2>&1 || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" release/* --clobber

  # A job of its own, so that a failure on the Mac holds back no package for Linux.
  release-macos:
    needs: [release, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: macos
      - name: Add the Mac's archive and its checksum to the release
        run: |
          sha256sum --check SHA256SUMS
          gh release download "$TAG" --pattern SHA256SUMS --output published
          grep -v darwin published >>SHA256SUMS
          # The manual says that the Mac archive is for Apple silicon.
          gh release upload "$TAG" "tickline-${TAG#v}-darwin-arm64.tar.gz" SHA256SUMS --clobber
