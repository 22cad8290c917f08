#include "bench/build/revisions.h"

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

/* Git takes no shorter name for a hash, so that is a tag or a branch which only looks like one. */
static bool abbreviates(const char *name, const char *commit) {
    enum { FEWEST_DIGITS = 4 };
    return strlen(name) >= FEWEST_DIGITS && strncmp(name, commit, strlen(name)) == 0;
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
    else if (!abbreviates(given, commit))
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

static int alphabetical(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static pl_texts each_once(pl_texts all) {
    pl_texts distinct = {0};
    if (all.count > 0) qsort(all.items, all.count, sizeof *all.items, alphabetical);
    for (size_t i = 0; i < all.count; i++)
        if (i == 0 || strcmp(all.items[i - 1], all.items[i]) != 0) pl_push(&distinct, all.items[i]);
    return distinct;
}

bool pl_find_differences(const pl_revisions *revisions, const pl_words *shared,
                         pl_differences *differences, pl_error *error) {
    *differences =
        (pl_differences){.top = pl_git_line(PL_GIT("rev-parse", "--show-toplevel"), error)};
    if (!differences->top) return false;
    pl_texts changed = {0};
    for (size_t i = 0; i < revisions->count; i++) {
        const pl_revision *own = &revisions->items[i];
        for (const char *const *path = own->changes; path && *path; path++)
            pl_push(&changed, *path);
        if (i > 0 && !pl_run_git(PL_GIT("-C", differences->top, "diff-tree", "-r", "-z",
                                        "--name-only", own[-1].commit, own->commit),
                                 '\0', &changed, error))
            return false;
    }
    differences->changed = each_once(changed);
    for (size_t i = 0; i < shared->count; i++) {
        const pl_word *word = &shared->items[i];
        const char *real = pl_real_path(word->text);
        if (!real)
            return pl_fail_at_word(error, word, "cannot find %s %s: %s", pl_spell_option(word),
                                   word->text, strerror(errno));
        pl_push(&differences->shared, real);
    }
    return true;
}
