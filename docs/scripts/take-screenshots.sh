#!/bin/sh
# Takes the pictures of the tutorial, the manual and the README from the real editor. Needs ImageMagick.
# Usage: docs/scripts/take-screenshots.sh [BUILD_FOLDER]
set -eu

top=$(cd "$(dirname "$0")/../.." && pwd)
build=${1:-$top/build}
pictures=$(mktemp -d)
trap 'rm -rf "$pictures"' EXIT

ninja -C "$build" tests/tutorial/first-object tests/tutorial/portrait
for program in first-object portrait; do
    BECKON_TEST_PICTURES=$pictures "$build/tests/tutorial/$program"
done
for picture in "$pictures"/*.png; do
    convert "$picture" -alpha off -strip -define png:compression-level=9 "$top/docs/images/${picture##*/}"
done
