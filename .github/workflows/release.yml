name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      matrix:
        include:
          # In an old Debian, so that the binary asks for an old glibc whichever runners are on offer.
          - { os: ubuntu-latest, container: "rust:1-bullseye", target: x86_64-unknown-linux-gnu, binary: seaglow, archive: tar.gz }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, binary: seaglow.exe, archive: zip }
          - { os: macos-latest, target: aarch64-apple-darwin, binary: seaglow, archive: tar.gz }
          - { os: macos-15-intel, target: x86_64-apple-darwin, binary: seaglow, archive: tar.gz }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/${{ matrix.binary }}
      NAME: seaglow-${{ matrix.target }}
      CARGO_PROFILE_RELEASE_STRIP: "true"
      # What cpal needs. An older macOS then says so, and does not just fail to start the game.
      MACOSX_DEPLOYMENT_TARGET: "14.2"
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Verify the golden replays
        run: .ci/golden "$BINARY"
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -R "$BINARY" README.md LICENSE-* NOTICES.md docs levels "$NAME"
          tools/notices "$TARGET" > "$NAME/THIRD-PARTY.txt"
          case "${{ matrix.archive }}" in
            zip) 7z a "$NAME.zip" "$NAME" ;;
            *) tar czf "$NAME.tar.gz" "$NAME" ;;
          esac
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.${{ matrix.archive }}

  browser:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - run: cd target/site && zip -r ../../seaglow-web.zip .
      - uses: actions/upload-artifact@v6
        with:
          name: seaglow-web
          path: seaglow-web.zip

  publish:
    if: github.ref_type == 'tag'
    needs: [desktop, browser]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes seaglow-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
