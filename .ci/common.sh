# What the steps share. Sourcing it moves to the top of the checkout.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Everything that CI writes goes here, clear of the developer's own build folder.
out=$PWD/build-ci
mkdir -p "$out"
tally=${CI_TALLY:-/dev/null}
./dev need ci

# Lists the checkout's files that match git pathspecs, new ones too. The baselines are kept byte for byte.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@" ':!benchmarks/baselines'
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        echo "$output"
        return 1
    fi
}

# check TITLE COMMAND...: runs and counts one check; the step goes on if it fails, and fails at its end.
check() {
    local title=$1 status
    shift
    # Under `if` or `||`, bash would not stop at a failing line inside a function.
    set +e
    (
        set -e
        "$@"
    )
    status=$?
    set -e
    if ((status == 0)); then
        echo "ok      $title"
        echo passed >>"$tally"
    else
        echo "FAILED  $title"
        echo failed >>"$tally"
        trap 'exit 1' EXIT
    fi
}

# replays BECKON FILE...: each recording plays to its end, as it went in the game.
replays() {
    local file
    for file in "${@:2}"; do quietly "$1" replay "$file"; done
}

# configure NAME COMPILER OPTION...: sets up the build folder $out/NAME, with warnings as errors.
configure() {
    local folder=$out/$1 compiler=$2 again=()
    shift 2
    if [[ -f $folder/build.ninja ]]; then again=(--reconfigure); fi
    CC="ccache $compiler" quietly meson setup "${again[@]}" -Dwerror=true "$@" "$folder"
}

# build NAME COMPILER OPTION...: configures, then builds everything.
build() {
    configure "$@"
    quietly ninja -C "$out/$1" -k 0 # on past the first error, to show them all
}

# build_runtime COMPILER LEVEL OPTION...: builds the library alone, in $out/COMPILER-OLEVEL.
build_runtime() {
    build "$1-O$2" "$1" -Dcli=disabled -Ddebug=true -Doptimization="$2" "${@:3}"
}

# counting_tests NAME COMMAND...: runs a command that ends in `meson test` on $out/NAME, and counts its test cases.
counting_tests() {
    local log=$out/$1/meson-logs/testlog.json status=0
    shift
    rm -f "$log"
    "$@" || status=$?
    if [[ ! -s $log ]]; then
        echo "No test ran." >&2
        return 1
    fi
    jq -r -f .ci/count.jq "$log" >>"$tally"
    return "$status"
}
