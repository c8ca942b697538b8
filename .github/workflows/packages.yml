# Builds the folder for Windows and for macOS. docs/install.md says what has been run.
name: packages
on: [push, workflow_dispatch]

jobs:
  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      # GIMP's installer is built in this environment, and has its libraries' names.
      - uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          update: true
          pacboy: cc:p gettext-tools:p gimp:p meson:p nodejs:p openexr:p pkgconf:p python-markdown:p
      - run: tools/package-folder build/folder -Dopenexr=enabled
      - run: meson test -C build/archive --print-errorlogs cache catalogue drawing kernels mesh specks threads
      - uses: actions/upload-artifact@v4
        with:
          name: inkfacet-windows-x86_64
          path: build/folder

  macos:
    runs-on: macos-latest
    env:
      GIMP: /Applications/GIMP.app/Contents
    steps:
      - uses: actions/checkout@v4
      # The application has the headers since 3.2.
      - run: |
          brew install --cask gimp
          brew install gettext glib ninja pkgconf
          python3 -m venv build/python
          build/python/bin/pip install markdown meson
          echo "$PWD/build/python/bin" >>"$GITHUB_PATH"
          echo "PKG_CONFIG_LIBDIR=$GIMP/lib/pkgconfig" >>"$GITHUB_ENV"
      - run: tools/package-folder build/folder -Dc_link_args="-Wl,-rpath,$GIMP/lib"
      - run: meson test -C build/archive --print-errorlogs cache catalogue drawing kernels mesh specks threads
      # An artifact's own zip would lose the right to execute.
      - run: tar -C build/folder -cJf build/inkfacet-macos-arm64.tar.xz inkfacet
      - uses: actions/upload-artifact@v4
        with:
          name: inkfacet-macos-arm64
          path: build/inkfacet-macos-arm64.tar.xz
