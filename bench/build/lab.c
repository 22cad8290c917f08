#include "bench/build/lab.h"

#include "bench/system/git.h"
#include "bench/system/text.h"

extern const char pl_file_build_lab[];

static const char *lab_command(pl_lab_form form, size_t layouts) {
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    fprintf(out, "set -- '%s'", form == PL_AS_USERS_BUILD_IT ? "" : PL_ALIGNMENT_FLAGS);
    for (size_t i = 0; i < layouts; i++) {
        fputc(' ', out);
        pl_print_quoted(pl_padding_for(i).text, out);
    }
    fprintf(out, "\n%s", pl_file_build_lab);
    return pl_close_text(&text);
}

bool pl_build_lab(pl_build_cache *cache, const pl_revision *revision, pl_lab_form form, bool quiet,
                  pl_build_result *built, const char *programs[PL_LAYOUTS], pl_error *error) {
    const char *found =
        pl_ask_git(PL_GIT("rev-list", "-1", revision->commit, "--", ":/solvers/solver.h"), error);
    if (!found) return false;
    if (!*found)
        return pl_fail_as(error, PL_BAD_INPUT, PL_NO_PUZZLES,
                          "%s does not build as puzzlelab. For your own code, give --build CMD "
                          "with --gbench PROGRAM or --command CMD, or a --suite that holds them",
                          revision->label);
    size_t layouts = form == PL_IN_ALL_LAYOUTS ? PL_LAYOUTS : 1;
    pl_build_request request = {lab_command(form, layouts), .at_top = true, .quiet = quiet};
    if (!pl_need_program("cmake", "cmake", error) ||
        !pl_build_revision(cache, revision, request, built, error))
        return false;
    for (size_t i = 0; i < layouts; i++) programs[i] = pl_text("%s/.layouts/%zu", built->folder, i);
    return true;
}
