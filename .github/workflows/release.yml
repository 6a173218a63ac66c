name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/package linux
      - name: It starts on RHEL 8's glibc and on Debian
        run: |
          docker run --rm --volume "$PWD/build/packages:/packages:ro" almalinux:8 sh -ec \
            'dnf install --assumeyes --quiet tar gzip; tar xf /packages/*.tar.gz -C /usr/local --strip-components=1; cudadoctor rules'
          docker run --rm --volume "$PWD/build/packages:/packages:ro" debian:11-slim sh -ec \
            'dpkg --install /packages/*.deb; cudadoctor rules'
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            build/packages/*.tar.gz
            build/packages/*.deb

  windows:
    runs-on: windows-2022
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/msvc
      - run: ctest --preset msvc
      - run: cpack --config build/msvc/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/packages/*.zip

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: The tag names the version that was built
        run: ls "cudadoctor-${GITHUB_REF_NAME#v}-"*
      - run: sha256sum cudadoctor* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" cudadoctor* SHA256SUMS --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
