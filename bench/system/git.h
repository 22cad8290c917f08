/* Questions to the git repository that holds the current folder. None of them changes it. */
#ifndef PL_BENCH_SYSTEM_GIT_H
#define PL_BENCH_SYSTEM_GIT_H

#include "bench/system/output.h"

#define PL_GIT(...)                                                                                \
    ((pl_tool){.words = (const char *const[]){"git", __VA_ARGS__, NULL}, .package = "git"})

/* The first line of the answer, or "" if git fails. */
bool pl_ask_git(pl_tool question, char answer[PATH_MAX], pl_error *error);

bool pl_clone_is_shallow(bool *shallow, pl_error *error);

/* The commit's full name. Without such a commit it is PL_BAD_INPUT, with the way out. */
bool pl_find_commit(const char *revision, char commit[PATH_MAX], pl_error *error);

/* Such as "1a2b3c4d5e Cache the rows". */
bool pl_describe_commit(const char *commit, char text[PATH_MAX], pl_error *error);

#endif
