# What the steps for .NET and Godot share.
# shellcheck shell=bash disable=SC2034 # the steps read these variables
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

packages=${BECKON_PACKAGES:-$PWD/build-packages}
libraries=("$packages/linux/libbeckon.so" "$packages/windows/libbeckon.dll")
prepared=$out/prepared/${0##*/}
beckon=$out/tools/editor/cli/beckon
export BECKON_GAMES=$prepared/games # so that the developer's own editor does not list them

# Builds the libraries, and writes what the tests read into $prepared.
prepare() {
    runtime/packaging/build-library linux
    runtime/packaging/build-library windows
    configure tools gcc -Deditor=disabled -Dtests=disabled
    quietly ninja -C "$out/tools" editor/cli/beckon
    tests/bindings/prepare "$beckon" "$prepared"
    gcc -Iruntime{,/include,/src} tests/bindings/editor.c runtime/link/*.c "$out/tools/runtime/libbeckon.a" \
        -lxml2 -lsqlite3 -lm -o "$prepared/editor"
}

# with_editors "GAME..." COMMAND...: a stand-in for the editor attaches to each of these games, and what the command
# records then replays.
with_editors() {
    local game editors=()
    rm -f "$prepared"/*.beckon-run
    for game in $1; do
        timeout 600 "$prepared/editor" "$game" "$prepared/yard-renamed.beckon" &
        editors+=($!)
    done
    # shellcheck disable=SC2064 # the list is complete
    trap "kill ${editors[*]} 2>/dev/null || true" EXIT
    "${@:2}"
    for game in "${editors[@]}"; do wait "$game"; done
    replays "$beckon" "$prepared"/*.beckon-run
}
