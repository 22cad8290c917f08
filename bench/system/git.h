/* Runs git, by default on the repository that holds the current folder. */
#ifndef PL_BENCH_SYSTEM_GIT_H
#define PL_BENCH_SYSTEM_GIT_H

#include <jansson.h>
#include <limits.h>

#include "bench/system/child.h"
#include "support/memory.h"

#define PL_GIT(...) ((pl_tool){.words = PL_WORDS("git", __VA_ARGS__), .package = "git"})

/* A hook has these set, and they would lead git from any folder back to the hook's repository. */
#define PL_WITHOUT_GIT_VARIABLES                                                                   \
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"

/* The first line of the answer, or "" if git fails. NULL if it cannot be run. */
const char *pl_ask_git(pl_tool question, pl_error *error);

/* Adds each record of the answer, up to the byte that ends it, unless `records` is NULL. If git
 * fails, that is PL_BAD_INPUT, in its own words. */
bool pl_run_git(pl_tool git, char ending, pl_texts *records, pl_error *error);

/* The same for the first line alone. NULL on failure. */
const char *pl_git_line(pl_tool git, pl_error *error);

bool pl_clone_is_shallow(bool *shallow, pl_error *error);

/* Adds the way out to an error, if the clone's shallowness may be its cause. Returns false. */
bool pl_fail_if_shallow(pl_error *error);

/* The commit's full name. Without such a commit it is PL_BAD_INPUT, with the way out. Also fails
 * if git is too old. */
bool pl_find_commit(const char *revision, const char **commit, pl_error *error);

/* A new object, from each commit that has tags to their names. It is empty outside a repository. */
json_t *pl_tags_by_commit(void);

#endif
