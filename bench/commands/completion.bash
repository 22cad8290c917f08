# shellcheck shell=bash
# `puzzlelab completion` prints this after the tables, which are the functions _puzzlelab_commands,
# _puzzlelab_flags, _puzzlelab_operands and _puzzlelab_values.

# _puzzlelab_listed TOPIC:COLUMN asks the program that is being typed, for the puzzles named so far.
_puzzlelab_listed() {
    local program=${COMP_WORDS[0]/#\~\//$HOME/} narrowed=()
    [[ $1 != puzzles:* && $COMP_LINE =~ --puzzle[=\ ]+([[:alnum:]_,-]+) ]] &&
        narrowed=(--puzzle "${BASH_REMATCH[1]}")
    "$program" list "${1%:*}" --format csv "${narrowed[@]}" 2>/dev/null |
        tr -d '\r' | tail -n +2 | cut -d, -f"${1#*:}" | sort -u
}

# _puzzlelab_offer TYPED CHOICES prints the choices that fit. A name may follow others and a comma.
_puzzlelab_offer() {
    local last=${1##*,} choice choices
    local earlier=${1%"$last"}
    IFS=$' \n' read -rd '' -a choices <<<"$2"
    for choice in "${choices[@]}"; do
        case $choice in
        FILE) compgen -f -- "$1" ;;
        DIR) compgen -d -- "$1" ;;
        @*) compgen -P "$earlier" -W "$(_puzzlelab_listed "${choice#@}")" -- "$last" ;;
        *) [[ $choice != "$last"* ]] || printf '%s\n' "$earlier$choice" ;;
        esac
    done
}

# In a line of usage, a word in lower case is to be typed, and one in capitals is mostly a path.
_puzzlelab_operand_choices() {
    local usage word
    usage=$(_puzzlelab_operands "$1")
    [[ $usage == *[[:upper:]]* ]] && word=FILE || word=
    usage=$(grep -oE '\<[[:lower:]][[:lower:]-]*' <<<"$usage")
    if [[ $usage && $COMP_CWORD == 2 ]]; then
        echo "$usage"
    else
        echo "${word:-$(_puzzlelab_flags "$1")}"
    fi
}

_puzzlelab() {
    local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} choices
    # Bash makes three words of --flag=value.
    if [[ $typed == = ]]; then
        typed=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        [[ $typed == -* ]] && choices="--help --version" || choices=$(_puzzlelab_commands)
    elif [[ $command == help ]]; then
        choices=$(_puzzlelab_commands)
    elif ! choices=$(_puzzlelab_values "$command/$before"); then
        [[ $typed == -* ]] && choices=$(_puzzlelab_flags "$command") ||
            choices=$(_puzzlelab_operand_choices "$command")
    fi
    mapfile -t COMPREPLY < <(_puzzlelab_offer "$typed" "$choices")
    [[ $choices != *FILE* && $choices != *DIR* ]] || compopt -o filenames 2>/dev/null
    return 0
}

complete -F _puzzlelab puzzlelab
