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
ninja -C "$build" editor/cli/beckon tests/embed/colony-game tests/ui/preview/test-attached
mkdir "$pictures/game"
BECKON=$(realpath "$build/editor/cli/beckon") COLONY_GAME=$(realpath "$build/tests/embed/colony-game") \
    BECKON_TEST_PICTURES=$pictures/game "$build/tests/ui/preview/test-attached" -p /attached/ask-why-edit-and-see-the-game-change
mv "$pictures/game/attach-enlarged.png" "$pictures/attached.png"
for picture in "$pictures"/*.png; do
    convert "$picture" -alpha off -strip -define png:compression-level=9 "$top/docs/images/${picture##*/}"
done
