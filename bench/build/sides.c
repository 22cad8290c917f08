#include "bench/build/sides.h"

#include <errno.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/build/languages.h"
#include "bench/system/files.h"
#include "bench/system/git.h"
#include "bench/system/text.h"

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
    side->programs[0] = pl_real_path(side->given);
    FILE *file = side->programs[0] ? fopen(side->given, "re") : NULL;
    if (!file)
        return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", side->given, strerror(errno));
    ElfW(Ehdr) header = {0};
    bool whole = fread(&header, sizeof header, 1, file) == 1;
    if (whole && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0)
        side->kind = is_program(file, &header) ? PL_PROGRAM : PL_PLUGIN;
    else
        side->kind = memcmp(header.e_ident, "#!", 2) == 0 && !pl_language_of(side->given)
                         ? PL_PROGRAM
                         : PL_SOLUTION;
    fclose(file);
    side->layouts = 1;
    return side->kind != PL_PROGRAM || access(side->given, X_OK) == 0 ||
           pl_fail(error, PL_BAD_INPUT, "%s is not executable; see chmod +x", side->given);
}

bool pl_side_named(const char *given, pl_side *side, pl_error *error) {
    struct stat status;
    *side = (pl_side){.given = given, .label = given};
    if (stat(given, &status) == 0 && S_ISREG(status.st_mode)) return classify(side, error);
    if (!pl_revision_named(given, &side->revision, error))
        return error->outcome == PL_BAD_INPUT &&
               pl_fail_within(error, "there is no such file, and ");
    *side = pl_side_for(side->revision);
    return true;
}

extern const char pl_file_build_lab[];

static const char *lab_command(size_t layouts) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out) return NULL;
    fprintf(out, "set -- '%s'", layouts ? PL_ALIGNMENT_FLAGS : "");
    for (size_t i = 0; i == 0 || i < layouts; i++) {
        fputc(' ', out);
        pl_print_quoted(pl_padding_for(i).text, out);
    }
    fprintf(out, "\n%s", pl_file_build_lab);
    fclose(out);
    return pl_keep(text);
}

bool pl_build_lab(pl_build_cache *cache, pl_side *side, size_t layouts, bool quiet,
                  pl_error *error) {
    const char *found = pl_ask_git(
        PL_GIT("rev-list", "-1", side->revision.commit, "--", ":/solvers/solver.h"), error);
    if (!found) return false;
    if (!*found)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s does not build as puzzlelab. For your own code, give --build CMD "
                       "with --gbench PROGRAM or --command CMD, or a --suite that holds them",
                       side->label);
    pl_build_result built;
    pl_build_request request = {lab_command(layouts), .at_top = true, .quiet = quiet};
    if (!request.command) return pl_fail_memory(error);
    if (!pl_need_program("cmake", "cmake", error) ||
        !pl_build_revision(cache, &side->revision, request, &built, error))
        return false;
    side->failure = built.failure;
    side->layouts = layouts ? layouts : 1;
    for (size_t i = 0; i < side->layouts; i++)
        side->programs[i] = pl_text("%s/.layouts/%zu", built.folder, i);
    return pl_check_built(&built, error);
}
