#!/usr/bin/env bash
# The lab with another release of Google Benchmark, installed under $PUZZLELAB_BENCHMARK_PREFIX.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

[[ ${PUZZLELAB_BENCHMARK_PREFIX-} ]] || skip "PUZZLELAB_BENCHMARK_PREFIX is not set"
build "$project" built "-Dbenchmark_ROOT=$PUZZLELAB_BENCHMARK_PREFIX" -DPUZZLELAB_TESTS=ON -DPUZZLELAB_WERROR=ON
(cd built && quietly ctest --output-on-failure --no-tests=error --tests-regex '^(bench|faults|tools|usage)$')

quietly cmake --install built --prefix installed
rm -r built
expect 0 "$PUZZLELAB_BENCHMARK_PREFIX" ldd installed/bin/puzzlelab
use_lab installed/bin/puzzlelab
use_shim "$scratch/installed"
