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
    done
}

install_for() {
    local package wanted missing=() as_root=()
    mapfile -t wanted < <(packages_for "$@")
    if ! command -v apt-get >/dev/null; then
        say "There is no apt here. If the next step fails, install the equivalents of: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Run this as root, and then try again: apt-get install ${missing[*]}"
            exit 3
        fi
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    # One unreachable source fails the update, yet the rest may hold all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null || exit 3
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
