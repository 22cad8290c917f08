#include "bench/system/git.h"

#include <string.h>

bool pl_ask_git(pl_tool question, char answer[PATH_MAX], pl_error *error) {
    bool ok = pl_ask_tool(&question, answer, error);
    if (question.ending.wait_status != 0) *answer = '\0';
    return ok;
}

bool pl_clone_is_shallow(bool *shallow, pl_error *error) {
    char answer[PATH_MAX];
    bool ok = pl_ask_git(PL_GIT("rev-parse", "--is-shallow-repository"), answer, error);
    *shallow = strcmp(answer, "true") == 0;
    return ok;
}

bool pl_find_commit(const char *revision, char commit[PATH_MAX], pl_error *error) {
    char wanted[PATH_MAX];
    bool shallow;
    snprintf(wanted, sizeof wanted, "%s^{commit}", revision);
    if (!pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", "--end-of-options", wanted), commit,
                    error))
        return false;
    if (*commit) return true;
    if (!pl_clone_is_shallow(&shallow, error)) return false;
    return pl_fail(
        error, PL_BAD_INPUT, "'%.500s' is no revision of a git repository here%s", revision,
        shallow ? ". This clone is shallow: get its history with 'git fetch --unshallow', "
                  "and another branch with 'git fetch origin NAME:NAME' (in a workflow, "
                  "check out with fetch-depth: 0)"
                : "");
}

bool pl_describe_commit(const char *commit, char text[PATH_MAX], pl_error *error) {
    return pl_ask_git(
        PL_GIT("log", "-1", "--no-show-signature", "--abbrev=10", "--format=%h %s", commit, "--"),
        text, error);
}
