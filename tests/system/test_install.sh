#!/usr/bin/env bash
# Builds a clone and installs it. The lab must work with the clone and the build gone, and moved.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

step "build a clone"
commit_project origin
commit=$(git -C origin rev-parse HEAD)
quietly git clone "file://$scratch/origin" "a clone"
build "a clone" "its build"
quietly cmake --install "its build" --prefix "$scratch/first prefix"
mkdir alone
cp "its build/puzzlelab" alone/
rm -rf origin "a clone" "its build"

step installed
expect 0 "($commit)" "first prefix/bin/puzzlelab" --version
use_lab "first prefix/bin/puzzlelab"
same "$(grep -rIlF "$scratch" "first prefix" || true)" ""

step "moved, and reached through a link on PATH"
prefix="$scratch/moved/it's here"
mkdir moved links
mv "first prefix" "$prefix"
ln -s "$prefix/bin/puzzlelab" links/
PATH=$scratch/links:$PATH use_lab puzzlelab
same "$(<"$prefix/share/bash-completion/completions/puzzlelab")" "$(links/puzzlelab completion)"
expect 0 "puzzlelab bench" env "MANPATH=$prefix/share/man" man puzzlelab

step "a plug-in, against the installed header"
quietly cc -shared -fPIC -I "$prefix/include" "$prefix/share/doc/puzzlelab/examples/plugin.c" -o plugin.so
expect 0 land-once links/puzzlelab bench --plugin ./plugin.so --budget 0.1 --count 2 --out plugged

step "the library, which has none of the program's dependencies"
quietly cc -I "$prefix/include" "$prefix/share/doc/puzzlelab/examples/library.c" \
    -Wl,--whole-archive "$prefix"/lib*/libpuzzlelab.a -Wl,--no-whole-archive -o open-lock
expect 0 "6 turns" ./open-lock

step "Google Benchmark for C"
cp -r "$prefix" plain # pkg-config's output cannot be split at a blank
use_shim "$scratch/plain"
rm -r plain

step "the program, copied by itself"
rm -r moved
use_lab alone/puzzlelab
