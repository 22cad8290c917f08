#!/bin/bash
# A run with ten times the cases of `speed` goes through bench, merge and report, in no more than ten
# times the memory. Times are printed, not checked. Then `bench` takes each puzzle's largest size.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

# measure NAME COMMAND... leaves the peak of its largest process, in KiB, in the file NAME.kib.
measure() {
    local seconds kib
    /usr/bin/time --format '%U+%S %M' --output usage "${@:2}" >"$1.log" 2>&1 ||
        fail "${*:2}"$'\n'"$(tail "$1.log")"
    read -r seconds kib <usage
    echo "$1: $seconds s of CPU, $kib KiB"
    echo "$kib" >"$1.kib"
}

count_cases() {
    "$PUZZLELAB" bench --dry-run --format csv "$@" | tail -n +2 | wc -l
}

# go_through TIMES: every family at the judge size, with as many seeds as that takes.
go_through() {
    local seeds=$(($1 * seeds_for_speed))
    printf '[suite]\nfamily = all\ncount = 4\nbudget = 0.001\n' >"$1.ini"
    seq "$seeds" | sed 's/.*/[&]\nseed = &/' >>"$1.ini"
    step "$((seeds * families)) cases"
    for shard in 1 2; do
        measure "bench-$shard-$1" "$PUZZLELAB" bench --suite "$1.ini" --shard "$shard/2" \
            --solver role:baseline,role:tuned,auto --out "shard-$shard-$1"
    done
    measure "merge-$1" "$PUZZLELAB" merge "shard-1-$1" "shard-2-$1" --out "run-$1"
    same "$(grep -c '^[^"]*,auto,[a-z0-9]*,ok,' "run-$1/summary.csv")" "$((seeds * families))"
    measure "report-$1" "$PUZZLELAB" report "run-$1"
}

[[ -x /usr/bin/time ]] || skip "GNU time is not installed"
families=$(count_cases --family all)
seeds_for_speed=$((($(count_cases --suite speed) + families - 1) / families))
go_through 1
go_through 10
for name in bench-1 merge report; do
    (($(<"$name-10.kib") <= 10 * $(<"$name-1.kib"))) || fail "$name grows faster than the run"
done

step "the largest sizes"
for largest in lock:8 conveyor:16384 snakes:8192; do
    selection=(--puzzle "${largest%:*}" --size "${largest#*:}" --count 1 --solver auto --budget 0.001)
    "$PUZZLELAB" bench "${selection[@]}" --dry-run | tail -n 1 || skip "too little memory"
    measure "${largest%:*}" "$PUZZLELAB" bench "${selection[@]}" --timeout 600 --out "$largest"
    quietly "$PUZZLELAB" report "$largest"
done
