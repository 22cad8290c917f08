#!/usr/bin/env bash
# Prints the verdicts, exports and history of the runs beside it. It writes to the current folder.
runs=(cut-off-gate cut-off-benchmark commands functions revisions)
for run in "${runs[@]}"; do cp -r "$(dirname "$0")/$run" .; done

show() {
    echo "\$ puzzlelab $*"
    puzzlelab "$@" 2>/dev/null
    echo "status $?"
}

for gate in cut-off-gate cut-off-benchmark; do
    show compare $gate
    show compare $gate --format csv --threshold 60
    show compare $gate --format markdown --strict --accept 'command/[de]*' --accept 'a/*'
done
for run in "${runs[@]}"; do
    show compare "$run" "$run" --format csv
    show compare "$run" "$run" --format csv --metric memory
    for format in github bencher; do show export "$run" --format $format; done
    show export "$run" --format gbench | cksum
    show history add "$run" --commit "of-$run" --store store
done
find store -name history.json | LC_ALL=C sort
show history show --store store
show history show --store store --format csv
show history show --store store --format csv --metric memory
