#!/usr/bin/env bash
# Fails, naming them, if any of these object files use each other's symbols in a circle.
set -euo pipefail
nm --extern-only --portability --print-file-name "$@" | awk '
    { sub(/:$/, "", $1) }
    $3 == "U" { user[++uses] = $1; used[uses] = $2 }
    $3 ~ /^[BDRT]$/ { home[$2] = $1 }
    END { for (i = 1; i <= uses; i++) if (used[i] in home) print user[i], home[used[i]] }' |
    tsort | grep --count . # and so it fails if it saw no file
