# shellcheck shell=bash
# What the tests of installing share. Leaves the test in a scratch folder that goes when it ends.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache
unset GITHUB_STEP_SUMMARY

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "SKIPPED: $*" >&2
    exit 77
}

step() {
    echo "--- $*" >&2
}

# expect STATUS TEXT COMMAND...: the command ends so, and has printed the text on either stream.
expect() {
    local wanted=$1 text=$2 status=0 said
    shift 2
    said=$("$@" 2>&1) || status=$?
    [[ $status == "$wanted" && $said == *"$text"* ]] ||
        fail "$* should end with $wanted and say '$text', but ended with $status:"$'\n'"$said"
}

quietly() {
    expect 0 "" "$@"
}

same() {
    [[ $1 == "$2" ]] || fail "expected '$2', but got '$1'"
}

# The project as it is now, with uncommitted changes, and without what was built or measured.
copy_project() {
    mkdir -p "$1"
    tar -C "$project" --anchored --exclude=./.git --exclude='./build*' --exclude='./results/2*' \
        --exclude=./.mypy_cache -c . | tar -C "$1" --no-same-owner -x
}

# commit_project FOLDER makes the same a git repository.
commit_project() {
    copy_project "$1"
    quietly git -C "$1" init --initial-branch=main
    quietly git -C "$1" add --all
    quietly git -C "$1" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --message "The project"
}

# build SOURCE FOLDER [CMAKE OPTION...]
build() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2" --parallel "$(nproc)"
}

# use_lab PROGRAM does what a user would, in the present folder.
use_lab() {
    cp "$project"/tests/solutions/{lock.c,grid.cpp} .
    expect 0 "grid," "$1" bench --source lock.c --source grid.cpp --solver auto,lock,grid \
        --budget 0.1 --count 2 --format csv --out run
    expect 0 run/report/index.html "$1" report run
    quietly grep -q "<img " run/report/index.html
    rm -r run
    cp "$project/examples/tables.c" .
    expect 0 ",hashed,,ok," "$1" bench --gbench tables.c --variants --filter '*/8' --budget 0.05 \
        --format csv --out run
    rm -r run
}

# use_shim PREFIX builds the installed example of Google Benchmark for C, by pkg-config and by CMake.
use_shim() {
    local linking folder
    mkdir shim
    cp "$1/share/doc/puzzlelab/examples/tables.c" shim
    folder=$(find "$1" -name pkgconfig)
    read -ra linking < <(PKG_CONFIG_LIBDIR=$folder pkg-config --cflags --libs puzzlelab-benchmark)
    quietly cc -std=c11 -O2 -Wall -Wextra -Wpedantic -Werror shim/tables.c "${linking[@]}" -o shim/tables
    cat >shim/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.19)
project(consumer C)
find_package(puzzlelab REQUIRED)
add_executable(tables tables.c)
target_link_libraries(tables PRIVATE puzzlelab::benchmark)
END
    build shim shim/build "-DCMAKE_PREFIX_PATH=$1" -DCMAKE_CXX_COMPILER=/bin/false
    expect 0 items_per_second shim/tables --benchmark_filter=hashed/8 --benchmark_min_time=0.001
    expect 0 items_per_second shim/build/tables --benchmark_filter=hashed/8 --benchmark_min_time=0.001
    rm -r shim
}
