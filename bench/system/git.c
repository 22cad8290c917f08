#include "bench/system/git.h"

#include <ctype.h>
#include <string.h>

#include "bench/system/output.h"

bool pl_ask_git(pl_tool question, char answer[PATH_MAX], pl_error *error) {
    bool ok = pl_ask_tool(&question, answer, error);
    if (question.ending.wait_status != 0) *answer = '\0';
    return ok;
}

static bool fail_in_its_words(pl_tool *git, pl_error *error) {
    char *said = git->ending.tails[0], *kept = said;
    for (const char *at = said; *at; at++)
        if (!isspace((unsigned char)*at))
            *kept++ = *at;
        else if (at[1] && !isspace((unsigned char)at[1]))
            *kept++ = ' ';
    *kept = '\0';
    return *said ? pl_fail(error, PL_BAD_INPUT, "git says \"%s\"", said)
                 : pl_fail(error, PL_BAD_INPUT, "git %s", pl_describe_end(git).text);
}

bool pl_run_git(pl_tool git, char ending, pl_arena *arena, pl_texts *records, pl_error *error) {
    pl_scratch output = {0};
    char *record = NULL;
    size_t room = 0;
    git.watched = true;
    bool ok = (git.words || pl_fail_memory(error)) && pl_read_tool(&git, &output, error) &&
              (git.ending.wait_status == 0 || fail_in_its_words(&git, error));
    for (ssize_t length;
         ok && records && (length = getdelim(&record, &room, ending, output.stream)) > 0;)
        ok = pl_append(records,
                       pl_arena_print(arena, "%.*s", (int)length - (record[length - 1] == ending),
                                      record),
                       error) &&
             (!arena->out_of_memory || pl_fail_memory(error));
    free(record);
    pl_scratch_close(&output);
    return ok;
}

const char *pl_git_line(pl_tool git, pl_arena *arena, pl_error *error) {
    pl_texts lines = {0};
    const char *line = !pl_run_git(git, '\n', arena, &lines, error) ? NULL
                       : lines.count                                ? *lines.items
                                                                    : "";
    free(lines.items);
    return line;
}

bool pl_clone_is_shallow(bool *shallow, pl_error *error) {
    char answer[PATH_MAX];
    bool ok = pl_ask_git(PL_GIT("rev-parse", "--is-shallow-repository"), answer, error);
    *shallow = strcmp(answer, "true") == 0;
    return ok;
}

bool pl_fail_if_shallow(pl_error *error) {
    bool shallow;
    pl_error unreported;
    if (pl_clone_is_shallow(&shallow, &unreported) && shallow)
        pl_error_append(error,
                        ". This clone is shallow: get its history with 'git fetch --unshallow', "
                        "and another branch with 'git fetch origin NAME:NAME' (in a workflow, "
                        "check out with fetch-depth: 0)");
    return false;
}

/* In two steps, since ':/text' would take an ending for a part of its text. */
static bool resolve(const char *revision, char commit[PATH_MAX], pl_error *error) {
    char wanted[PATH_MAX + 16];
    if (!pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", "--end-of-options", revision),
                    commit, error))
        return false;
    snprintf(wanted, sizeof wanted, "%s^{commit}", commit);
    if (*commit == '^') *commit = '\0';
    return !*commit ||
           pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", wanted), commit, error);
}

bool pl_find_commit(const char *revision, char commit[PATH_MAX], pl_error *error) {
    if (!resolve(revision, commit, error)) return false;
    if (*commit) return true;
    if (!pl_run_git(PL_GIT("rev-parse", "--git-dir"), '\n', NULL, NULL, error))
        return pl_fail_within(error,
                              "'%.500s' is no revision of a git repository here: ", revision);
    char remote[PATH_MAX], found[PATH_MAX];
    snprintf(remote, sizeof remote, "origin/%s", revision);
    if (!resolve(remote, found, error)) return false;
    pl_error_set(error, PL_BAD_INPUT, "'%.500s' is no revision of a git repository here", revision);
    if (*found)
        pl_error_append(error, "; did you mean '%.500s'?", remote);
    else
        pl_error_append(
            error, "; 'git log --oneline --decorate --all' lists them, and 'git fetch' gets more");
    return pl_fail_if_shallow(error);
}
