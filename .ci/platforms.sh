# What the steps for other platforms share: Linux's hashes and saves of the samples, to hold theirs against.
# shellcheck shell=bash
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# shellcheck disable=SC2034 # the steps use it
packages=${BECKON_PACKAGES:-$PWD/build-packages}
reference=$out/reference
beckon=$out/tools/editor/cli/beckon

# each_sample COMMAND...: runs it in $reference with each sample's package, and with an add-on's base before it.
each_sample() {
    local sample base
    for sample in samples/*/package.xml; do
        base=$(sed -n 's/.*<requires package="\([^"]*\)".*/\1.beckon/p' "$sample")
        sample=${sample%/*}
        (cd "$reference" && "$@" ${base:+"$base"} "${sample##*/}.beckon")
    done
}

# Writes the packages, samples.txt, hashes.txt and saves/ into $reference.
make_reference() {
    local sample
    ./dev need base
    configure tools gcc -Deditor=disabled -Dtests=disabled
    quietly ninja -C "$out/tools" editor/cli/beckon runtime/libbeckon.a
    rm -rf "$reference"
    mkdir -p "$reference/saves"
    for sample in samples/*/package.xml; do
        sample=${sample%/*}
        # shellcheck disable=SC2046 # two words for an add-on, else none
        quietly "$beckon" pack "$sample" -o "$reference/${sample##*/}.beckon" \
            $(sed -n 's/.*<requires package="\([^"]*\)".*/--with samples\/\1/p' "$sample/package.xml")
    done
    gcc -Iruntime/include tests/embed/hashes.c -o "$reference/hashes" "$out/tools/runtime/libbeckon.a" -lxml2 -lsqlite3 -lm
    each_sample echo >"$reference/samples.txt"
    each_sample ./hashes --saves saves >"$reference/hashes.txt"
}

# matches_reference COMMAND...: a build of tests/embed/hashes.c prints the same, and goes on from Linux's saves alike.
matches_reference() {
    each_sample "$@" --saves saves | tr -d '\r' | diff "$reference/hashes.txt" -
}

is_small() {
    (($(stat -c %s "$1") < 2000000))
}
