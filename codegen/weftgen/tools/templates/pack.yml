# Packs the game for Linux, Windows and the web at each push. The packages are the run's artifacts.
#
# In the repository's Settings, under Secrets and variables > Actions > Variables, set
# WEFT_REPOSITORY to the OWNER/NAME of Weft on GitHub. WEFT_REF may name a tag or a commit of it.
name: Pack
on: [push, workflow_dispatch]
permissions:
  contents: read

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        system: [linux, windows, web]
    runs-on: ubuntu-latest
    container: debian:12
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - name: Check that Weft can be found
        if: vars.WEFT_REPOSITORY == ''
        run: |
          echo "::error::Set the variable WEFT_REPOSITORY: see the top of this workflow."
          exit 1
      - name: Install git
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          path: game
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.WEFT_REPOSITORY }}
          ref: ${{ vars.WEFT_REF }}
          path: weft
      - name: Install the tools
        run: weft/dev install "pack-$SYSTEM"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/weft
          key: weft-${{ matrix.system }}-${{ hashFiles('weft/codegen/weftgen/pack/**') }}
      - name: Pack
        run: weft/codegen/weft pack game --for "$SYSTEM" --out package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          # An artifact forgets that a program may be run, and an archive does not.
          path: ${{ matrix.system == 'linux' && 'package/*.tar.gz' || 'package' }}
          if-no-files-found: error
