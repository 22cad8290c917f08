# shellcheck shell=bash
# What the scripts share: where the project is, its Debian packages, and how it is built.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '==> %s\n' "$*" >&2
}

# The packages that scripts/packages.txt lists for these purposes.
packages_for() {
    local purpose
    for purpose in "$@"; do
        awk -v purpose="$purpose" '$1 == purpose { for (i = 2; i <= NF; i++) print $i }' \
            "$root/scripts/packages.txt"
    done | awk '!seen[$0]++'
}

# Without apt there is no telling what is missing, so a script goes on, and says this if it fails.
unchecked=()
name_unchecked() {
    (($? == 0)) || say "That failed. There is no apt here, so install the equivalents of: ${unchecked[*]}"
}

ask_for() {
    say "Run this as root, and then try again: apt-get update && apt-get install $*"
    exit 3
}

install_for() {
    local package wanted said missing=() as_root=()
    mapfile -t wanted < <(packages_for "$@")
    if ! command -v apt-get >/dev/null; then
        say "There is no apt here. If the next step fails, install the equivalents of: ${wanted[*]}"
        unchecked+=("${wanted[@]}")
        trap name_unchecked EXIT
        return
    fi
    for package in "${wanted[@]}"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        command -v sudo >/dev/null || ask_for "${missing[@]}"
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    # One unreachable source fails the update, yet the rest may hold all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    # apt names the packages that conflict on standard output, and not at all under -qq.
    if ! said=$("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q \
        --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"); then
        tail -n 20 <<<"$said" >&2
        say "They could not be installed. docs/install.md names the distributions that work."
        ask_for "${missing[@]}"
    fi
}

# For solutions in C++23, if the usual compiler is too old. Not every distribution has the packages.
install_newer_compiler() {
    c++ -std=c++2b -fsyntax-only -x c++ - <<<'auto f = [](this auto) {};' 2>/dev/null ||
        (install_for newer) ||
        say "Going on without them. Solutions that need a newer compiler will be skipped."
}

# build FOLDER TARGET [CMAKE OPTION...]. Says nothing more unless it fails.
build() {
    local folder=$root/$1 target=$2
    say "Building $target in $1"
    shift 2
    mkdir -p "$folder"
    if ! { cmake -S "$root" -B "$folder" "$@" &&
        cmake --build "$folder" --target "$target" --parallel "$(nproc)"; } >"$folder/build.log" 2>&1; then
        cat "$folder/build.log" >&2
        exit 3
    fi
}
