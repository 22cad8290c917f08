#include "bench/system/git.h"

#include <ctype.h>
#include <string.h>

#include "bench/system/output.h"
#include "bench/system/text.h"

const char *pl_ask_git(pl_tool question, pl_error *error) {
    const char *answer = pl_ask_tool(&question, error);
    return answer && question.ending.wait_status != 0 ? "" : answer;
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
                 : pl_fail(error, PL_BAD_INPUT, "git %s", pl_describe_end(git));
}

bool pl_run_git(pl_tool git, char ending, pl_texts *records, pl_error *error) {
    git.watched = true;
    if (!pl_read_records(&git, ending, records ? records : &(pl_texts){0}, error)) return false;
    return git.ending.wait_status == 0 || fail_in_its_words(&git, error);
}

const char *pl_git_line(pl_tool git, pl_error *error) {
    pl_texts lines = {0};
    if (!pl_run_git(git, '\n', &lines, error)) return NULL;
    return lines.count > 0 ? lines.items[0] : "";
}

bool pl_clone_is_shallow(bool *shallow, pl_error *error) {
    const char *answer = pl_ask_git(PL_GIT("rev-parse", "--is-shallow-repository"), error);
    *shallow = answer && strcmp(answer, "true") == 0;
    return answer;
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
static const char *resolve(const char *revision, pl_error *error) {
    const char *object =
        pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", "--end-of-options", revision), error);
    if (!object || !*object || *object == '^') return object ? "" : NULL;
    return pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", pl_text("%s^{commit}", object)),
                      error);
}

bool pl_find_commit(const char *revision, const char **commit, pl_error *error) {
    /* All work on revisions starts here, and a checkout needs rev-parse's --path-format. */
    static pl_least_version least = {"git", .major = 2, .minor = 31};
    if (!pl_need_version(&least, error)) return false;
    if (!(*commit = resolve(revision, error))) return false;
    if (**commit) return true;
    if (!pl_run_git(PL_GIT("rev-parse", "--git-dir"), '\n', NULL, error))
        return pl_fail_within(error, "'%s' is no revision of a git repository here: ", revision);
    const char *remote = pl_text("origin/%s", revision), *found = resolve(remote, error);
    if (!found) return false;
    pl_error_set(error, PL_BAD_INPUT, "'%s' is no revision of a git repository here", revision);
    if (*found)
        pl_error_append(error, "; did you mean '%s'?", remote);
    else
        pl_error_append(
            error, "; 'git log --oneline --decorate --all' lists them, and 'git fetch' gets more");
    return pl_fail_if_shallow(error);
}

json_t *pl_tags_by_commit(void) {
    /* An annotated tag is an object of its own, which points to the commit. */
    static const char format[] = "--format=%(if)%(*objectname)%(then)%(*objectname)%(else)"
                                 "%(objectname)%(end) %(refname:lstrip=2)";
    pl_texts lines = {0};
    pl_error unreported;
    json_t *tags = json_object();
    if (!pl_run_git(PL_GIT("for-each-ref", format, "refs/tags"), '\n', &lines, &unreported))
        return tags;
    for (size_t i = 0; i < lines.count; i++) {
        char *name = pl_copy_of(lines.items[i]);
        const char *commit = strsep(&name, " ");
        if (!name) continue;
        const char *names = pl_join(pl_text_in(tags, commit), ", ", name);
        json_object_set_new(tags, commit, pl_json_text(names));
    }
    return tags;
}
