#!/bin/sh
# Records docs/images/editor.gif and docs/images/preview.png from the real editor.
# Usage: docs/scripts/record-animation.sh [BUILD_FOLDER]
set -eu

top=$(cd "$(dirname "$0")/../.." && pwd)
build=${1:-$top/build}
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

"$top/dev" need tests pictures
ninja -C "$build" tests/ui/preview/animation
BECKON_TEST_PICTURES=$frames "$build/tests/ui/preview/animation"

# One palette for all frames and no dithering, so that what does not move costs nothing.
convert "$frames"/frame-*[05]0.png -append +dither -colors 255 -unique-colors "$frames/palette.png"
for frame in "$frames"/frame-*.png; do
    convert "$frame" -alpha off +dither -remap "$frames/palette.png" "${frame%.png}.gif"
done
gifsicle --no-warnings --optimize=3 --colors 256 --delay 10 --loopcount "$frames"/frame-*.gif >"$top/docs/images/editor.gif"
convert "$frames/preview.png" -strip "$top/docs/images/preview.png"
wc -c "$top/docs/images/editor.gif"
