#include "bench/build/revisions.h"

#include <sys/stat.h>

#include "bench/build/overlay.h"
#include "bench/system/files.h"
#include "bench/system/git.h"

#define LOG(...) PL_GIT("log", "--no-show-signature", "--format=%H %cs %s", __VA_ARGS__, "--")

static pl_revision revision_in(const char *line) {
    int length = (int)strcspn(line, " ");
    const char *date = line + length + (line[length] == ' '), *subject = date + strcspn(date, " ");
    pl_revision r = {.commit = pl_text("%.*s", length, line),
                     .date = pl_text("%.*s", (int)(subject - date), date),
                     .subject = subject + (*subject == ' ')};
    r.name = r.commit;
    r.label = pl_text("%.10s %s", r.commit, r.subject);
    return r;
}

/* NULL unless the dots part two revisions. A search for a message may hold any. */
static const char *dots_in(const char *given, const char *dots) {
    return strncmp(given, ":/", 2) == 0 || strstr(given, "^{/") ? NULL : strstr(given, dots);
}

static bool find_ends(const char *given, const char *dots, const char *ends[2], pl_error *error) {
    const char *at = strstr(given, dots), *after = at + strlen(dots);
    return pl_find_commit(at > given ? pl_text("%.*s", (int)(at - given), given) : "HEAD", &ends[0],
                          error) &&
           pl_find_commit(*after ? after : "HEAD", &ends[1], error);
}

static bool find_merge_base(const char *given, const char *ends[2], const char **commit,
                            pl_error *error) {
    if (!(*commit = pl_ask_git(PL_GIT("merge-base", ends[0], ends[1]), error))) return false;
    if (**commit) return true;
    pl_error_set(error, PL_BAD_INPUT, "the two ends of '%s' have no ancestor in common", given);
    return pl_fail_if_shallow(error);
}

bool pl_revision_named(const char *given, pl_revision *revision, pl_error *error) {
    const char *commit, *ends[2];
    bool working = strcmp(given, PL_WORKING_TREE) == 0;
    if (!(dots_in(given, "...")
              ? find_ends(given, "...", ends, error) && find_merge_base(given, ends, &commit, error)
              : pl_find_commit(working ? "HEAD" : given, &commit, error)))
        return false;
    const char *line = pl_git_line(LOG("-1", commit), error);
    if (!line) return false;
    *revision = revision_in(line);
    if (working && !pl_list_changes(&revision->changes, error)) return false;
    if (revision->changes) {
        revision->name = pl_text("%s" PL_DIRTY, commit);
        revision->subject = "changes in the working tree";
    }
    if (working)
        revision->label = "the working tree";
    else if (strncmp(given, commit, strlen(given)) != 0)
        revision->label = pl_text("%s, %s", given, revision->label);
    return true;
}

static bool add(pl_revisions *revisions, pl_revision revision, pl_error *error) {
    for (size_t i = 0; i < revisions->count; i++)
        if (strcmp(revisions->items[i].name, revision.name) == 0) return true;
    if (revisions->count == PL_MOST_REVISIONS)
        return pl_fail(error, PL_BAD_INPUT,
                       "a run holds at most %d revisions; narrow the range, or list some as A,B,C",
                       PL_MOST_REVISIONS);
    pl_push(revisions, revision);
    return true;
}

/* The commits of a merged branch lack each other's changes, so they would not make a line. */
bool pl_add_revisions(const char *given, pl_revisions *revisions, pl_error *error) {
    pl_revision one;
    if (dots_in(given, "...") && dots_in(given, "...")[3])
        return pl_fail(error, PL_BAD_INPUT,
                       "'%s' is one commit, a merge base; a range has two dots", given);
    if (!dots_in(given, "..") || dots_in(given, "..."))
        return pl_revision_named(given, &one, error) && add(revisions, one, error);
    const char *ends[2], *base;
    if (!find_ends(given, "..", ends, error) || !find_merge_base(given, ends, &base, error))
        return false;
    bool backwards = strcmp(base, ends[1]) == 0 && strcmp(base, ends[0]) != 0;
    if (backwards)
        return pl_fail(error, PL_BAD_INPUT, "in '%s' the second revision must come after the first",
                       given);
    pl_tool later = LOG("--first-parent", "--reverse", pl_text("--max-count=%d", PL_MOST_REVISIONS),
                        ends[1], "--not", ends[0]);
    pl_texts lines = {0};
    if (!pl_run_git(LOG("-1", ends[0]), '\n', &lines, error) ||
        !pl_run_git(later, '\n', &lines, error))
        return false;
    for (size_t i = 0; i < lines.count; i++)
        if (!add(revisions, revision_in(lines.items[i]), error)) return false;
    return true;
}

/* `path` is from the top, and "" for all of the tree. */
static bool differs(const char *top, const char *path, const pl_revisions *revisions, bool *found,
                    pl_error *error) {
    const pl_revision *first = revisions->items, *last = first + revisions->count - 1;
    size_t length = strlen(path);
    const char *answer =
        pl_ask_git(PL_GIT("-C", top, "--literal-pathspecs", "diff-tree", "-r", "--name-only",
                          first->commit, last->commit, "--", *path ? path : "."),
                   error);
    if (!answer) return false;
    *found |= *answer != '\0';
    for (const pl_revision *r = first; r <= last; r++)
        for (const char *const *change = r->changes; change && *change; change++)
            *found |= strncmp(*change, path, length) == 0 &&
                      (length == 0 || path[length - 1] == '/' || strchr("/", (*change)[length]));
    return true;
}

bool pl_check_stays_in_checkout(const char *command, const pl_revisions *revisions,
                                pl_error *error) {
    static const char ends[] = " \t\n;&|<>)\"'";
    const char *top = pl_git_line(PL_GIT("rev-parse", "--show-toplevel"), error);
    bool ok = top, found = false;
    const char *program = pl_find_on_path(pl_text("%.*s", (int)strcspn(command, ends), command)),
               *tracked;
    const char *at = pl_join(program ? program : "", " ", command), *path = "";
    while (ok && !found && (at = strstr(at, top))) {
        at += strlen(top);
        if (*at != '/' && !strchr(ends, *at)) continue;
        path = pl_text("%.*s", (int)strcspn(at + (*at == '/'), ends), at + (*at == '/'));
        struct stat status;
        found = stat(pl_path_in(top, path), &status) == 0 && S_ISREG(status.st_mode) &&
                status.st_mode & S_IXUSR &&
                (tracked = pl_ask_git(PL_GIT("-C", top, "ls-files", "--", path), error)) &&
                !*tracked;
        ok = differs(top, path, revisions, &found, error);
    }
    ok = ok && (!found || pl_fail(error, PL_BAD_INPUT,
                                  "'%s' would take %s from your own checkout for every "
                                  "revision; give its path from the current folder",
                                  command, pl_path_in(top, path)));
    return ok;
}
