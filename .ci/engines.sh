# What the steps for .NET and Godot share.
# shellcheck shell=bash disable=SC2034 # the steps read these variables
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

packages=${BECKON_PACKAGES:-$PWD/build-packages}
libraries=("$packages/linux/libbeckon.so" "$packages/windows/libbeckon.dll")
prepared=$out/prepared/${0##*/}

# Builds the libraries, and writes what the tests read into $prepared. BECKON may name a command that is built already.
prepare() {
    runtime/packaging/build-library linux
    runtime/packaging/build-library windows
    if [[ -z ${BECKON:-} ]]; then
        configure tools gcc -Deditor=disabled -Dtests=disabled
        quietly ninja -C "$out/tools" editor/cli/beckon
    fi
    tests/bindings/prepare "${BECKON:-$out/tools/editor/cli/beckon}" "$prepared"
}
