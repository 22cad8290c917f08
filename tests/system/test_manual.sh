#!/usr/bin/env bash
# The manual page and the completion for bash, held against what --help says.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

PATH=$(dirname "$PUZZLELAB"):$PATH
puzzlelab manual >puzzlelab.1
LC_ALL=C.UTF-8 MANWIDTH=1000 man --warnings=w --local-file puzzlelab.1 >page 2>warnings
same "$(<warnings)" ""
expect 0 "puzzlelab bench" cat page

# What is offered at the end of a line, which is split as bash would.
offered() {
    # shellcheck disable=SC2016
    COMP_LINE="puzzlelab $1" bash -c '
        source <(puzzlelab completion)
        read -ra COMP_WORDS <<<"${COMP_LINE//=/ = }"
        [[ $COMP_LINE != *" " ]] || COMP_WORDS+=("")
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        read -r _ _ function _ < <(complete -p puzzlelab)
        "$function"
        IFS="|"
        echo "${COMPREPLY[*]}"'
}

commands=$(puzzlelab --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
same "$(offered "")" "$(paste -sd'|' <<<"$commands")"
for command in $commands; do
    puzzlelab "$command" --help >help
    flags=$(sed -n '/^Options:/,/^$/s/^  \(--[a-z-]*\) .*/\1/p' help)
    same "$(offered "$command --")" "$(paste -sd'|' <<<"$flags")"
    # The usage, each flag and each example must come through the typesetter unchanged.
    while read -r line; do
        grep -qF -- "$line" page || fail "the manual page lacks: $line"
    done < <(sed -n 's/^Usage: //p; /^Example: /p' help && echo "$flags")
done

mkdir "a folder"
touch "a file.c"
expect 0 "submit [OPTIONS] [-- " cat page
same "$(offered "submit a")" ""
same "$(offered "history ")" "add|show|bisect"
same "$(offered "--v")" --version
same "$(offered "help ben")" bench
same "$(offered "list s")" "solvers|suites"
same "$(offered "bench --puzzle lock,s")" lock,snakes
same "$(offered "bench --puzzle=c")" conveyor
same "$(offered "bench --puzzle lock --solver as")" astar
same "$(offered "bench --puzzle=snakes --solver as")" ""
same "$(offered "bench --family spl")" split
same "$(offered "bench --suite qu")" quick
same "$(offered "bench --isa p")" portable
same "$(offered "bench --format=")" "table|csv|markdown"
same "$(offered "export run --format g")" "gbench|github"
same "$(offered "bench --seed ")" ""
same "$(offered "bench --out a")" "a folder"
same "$(offered "bench --source a" | tr '|' '\n' | sort | paste -sd'|')" "a file.c|a folder"
same "$(offered "solve --path puzzlelab.")" puzzlelab.1
