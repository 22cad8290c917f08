#include "bench/build/sides.h"

#include <errno.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/system/git.h"

/* Only a program names the loader that is to start it. */
static bool is_program(FILE *file, const ElfW(Ehdr) * header) {
    if (header->e_type == ET_EXEC) return true;
    ElfW(Phdr) segment;
    for (size_t i = 0; i < header->e_phnum; i++)
        if (fseek(file, (long)(header->e_phoff + i * sizeof segment), SEEK_SET) == 0 &&
            fread(&segment, sizeof segment, 1, file) == 1 && segment.p_type == PT_INTERP)
            return true;
    return false;
}

static bool classify(pl_side *side, pl_error *error) {
    FILE *file = realpath(side->given, side->programs[0]) ? fopen(side->given, "re") : NULL;
    if (!file)
        return pl_fail(error, PL_BAD_INPUT, "cannot read %.1000s: %s", side->given,
                       strerror(errno));
    ElfW(Ehdr) header = {0};
    bool whole = fread(&header, sizeof header, 1, file) == 1;
    if (whole && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0)
        side->kind = is_program(file, &header) ? PL_PROGRAM : PL_PLUGIN;
    else
        side->kind = memcmp(header.e_ident, "#!", 2) == 0 ? PL_PROGRAM : PL_SOLUTION;
    fclose(file);
    side->layouts = 1;
    return side->kind != PL_PROGRAM || access(side->given, X_OK) == 0 ||
           pl_fail(error, PL_BAD_INPUT, "%.1000s is not executable; see chmod +x", side->given);
}

bool pl_revision_named(const char *given, pl_side *side, pl_error *error) {
    char description[PATH_MAX];
    *side = (pl_side){.kind = PL_REVISION, .given = given, .label = "the working tree"};
    if (strcmp(given, PL_WORKING_TREE) == 0) return true;
    if (!pl_find_commit(given, side->commit, error) ||
        !pl_describe_commit(side->commit, description, error))
        return false;
    if (strncmp(given, side->commit, strlen(given)) == 0)
        snprintf(side->label, sizeof side->label, "%s", description);
    else
        snprintf(side->label, sizeof side->label, "%.200s, %s", given, description);
    return true;
}

bool pl_side_named(const char *given, pl_side *side, pl_error *error) {
    struct stat status;
    if (stat(given, &status) != 0 || !S_ISREG(status.st_mode))
        return pl_revision_named(given, side, error) ||
               (error->outcome == PL_BAD_INPUT &&
                pl_fail_within(error, "there is no such file, and "));
    *side = (pl_side){.given = given};
    snprintf(side->label, sizeof side->label, "%s", given);
    return classify(side, error);
}
