#!/usr/bin/env bash
# The gate and the history on a repository with a planted slowdown. Verdicts are by instruction
# count, so that none depends on the clock.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

commit_project "the lab"
cd "the lab"
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid
solver=solvers/snakes/bfs_bitset.c
selection=(--puzzle snakes --solver bfs-bitset --count 8)
counted=("${selection[@]}" --metric instructions)

commit() {
    quietly git -c commit.gpgsign=false commit --all --allow-empty --message "$1"
    quietly git tag "$1"
}

plant() {
    sed -i '/^static int32_t solve(.*{$/a for (volatile int idle = 0; idle < 3000; idle++) continue;' "$solver"
    ! git diff --quiet || fail "found no place for the slowdown"
}

state() {
    git status --porcelain --ignored
    find . -type f -print0 | sort -z | xargs -0 cksum
}

commit good
step "The working tree, with a file that git has not been told of"
plant
echo '#include "solvers/snakes/untracked.h"' >>"$solver"
touch solvers/snakes/untracked.h
state >/dev/null
before=$(state)
expect 1 "its time grew most in solve" "$PUZZLELAB" gate HEAD . "${counted[@]}" --out "$scratch/counted"
expect 0 "over eight placements" "$PUZZLELAB" gate HEAD . "${selection[@]}" --threshold 1000000 --out "$scratch/timed"
same "$(state)" "$before"
quietly git checkout -- .
rm solvers/snakes/untracked.h

step "A build that was cut off"
rm "$XDG_CACHE_HOME"/puzzlelab/builds/*/manifest
truncate --size 0 "$XDG_CACHE_HOME"/puzzlelab/builds/*/tree/.layouts/0
expect 0 "1 same" "$PUZZLELAB" gate . . "${counted[@]}" --out "$scratch/recovered"

step "Bisecting past commits that do not build"
commit quiet
echo broken >>"$solver" && commit broken
commit still-broken
quietly git checkout quiet -- "$solver" && commit mended
plant && commit slow
commit bad
expect 0 "$(git rev-parse slow) slow" "$PUZZLELAB" history bisect good bad "${counted[@]}"
expect 2 "does not build" "$PUZZLELAB" gate good broken "${counted[@]}"
expect 2 "nothing to find" "$PUZZLELAB" history bisect good mended "${counted[@]}"
expect 2 "must come after" "$PUZZLELAB" history bisect bad good "${counted[@]}"

step "Racing them"
expect 0 "$(git rev-parse --short=10 slow) slow" "$PUZZLELAB" bench --revisions good..bad "${counted[@]}" --budget 0.1 --out "$scratch/raced"

step "The gate of each commit, where the one before does not build or is not there"
quietly git checkout mended
expect 0 "Gating against HEAD~1~1~1" scripts/gate-commit HEAD~1 --puzzle snakes --solver bfs-bitset
quietly git checkout good~1
expect 2 "is no revision" scripts/gate-commit

step "A slowdown that is hidden among them"
quietly git checkout -b hidden broken
quietly git checkout slow -- "$solver" && commit mended-and-slow
expect 0 "One of them made" "$PUZZLELAB" history bisect quiet hidden "${counted[@]}"

step "Runs of those commits, in a history"
for tag in bad good slow quiet mended; do
    quietly git checkout "$tag"
    quietly cmake -S . -B "$scratch/build" -DPUZZLELAB_PEERS=OFF
    quietly cmake --build "$scratch/build" --target puzzlelab --parallel "$(nproc)"
    quietly "$scratch/build/puzzlelab" bench "${counted[@]}" --budget 0.01 --out "$scratch/$tag"
    quietly "$PUZZLELAB" history add "$scratch/$tag" --store "$scratch/store"
done
expect 0 "$(git rev-parse --short=10 slow) slow" "$PUZZLELAB" history show --metric instructions --store "$scratch/store"
expect 1 "1 slower" "$PUZZLELAB" compare "$scratch/good" "$scratch/bad" --metric instructions --out "$scratch/compared"
