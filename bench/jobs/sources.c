#include "bench/jobs/sources.h"

#include "bench/build/compiler.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"

pl_sources pl_read_sources(const pl_section *section) {
    return (pl_sources){.files = *pl_chosen(section, PL_OPTION_SOURCE),
                        .cflags = *pl_chosen(section, PL_OPTION_CFLAGS),
                        .compilers = *pl_chosen(section, PL_OPTION_COMPILER),
                        .varied = pl_mentioned_assignments(section, PL_OPTION_VARY),
                        .plugins = *pl_chosen(section, PL_OPTION_PLUGIN)};
}

static void note_newer_compilers(const pl_user_solvers *solvers, size_t first) {
    pl_texts files = {0}, compilers = {0};
    const char *names = "";
    for (size_t i = first; i < solvers->count; i++) {
        const pl_user_solver *own = &solvers->items[i];
        if (!own->needs_newer_compiler) continue;
        if (!pl_texts_have(&files, own->file)) pl_push(&files, own->file);
        if (pl_texts_have(&compilers, own->compiler)) continue;
        pl_push(&compilers, own->compiler);
        names = pl_join(names, " or ", own->compiler);
    }
    if (files.count > 0)
        pl_remark("puzzlelab: note: %s builds %s%s, which the usual compiler cannot", names,
                  *files.items, files.count > 1 ? pl_text(" and %zu more", files.count - 1) : "");
}

bool pl_add_sources(const pl_sources *sources, pl_solutions_request request,
                    pl_user_solvers *solvers, pl_error *error) {
    request.sources = &sources->files;
    request.cflags = &sources->cflags;
    request.compilers = &sources->compilers;
    request.varied = &sources->varied;
    request.others = sources->others;
    size_t first = solvers->count;
    if (!pl_add_solutions(solvers, &request, error)) return false;
    note_newer_compilers(solvers, first);
    for (size_t i = 0; i < sources->plugins.count; i++)
        if (!pl_add_plugin(solvers, sources->plugins.items[i].text, request.version, error))
            return false;
    return true;
}

static bool add_file(const pl_versions *versions, size_t place, pl_sources sources,
                     pl_solutions_request request, pl_user_solvers *solvers, pl_error *error) {
    bool by_flag = sources.files.count > 0 && !sources.files.items->file;
    if (by_flag || sources.plugins.count > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "the two files are the gate's sides, so --source and --plugin cannot "
                       "go with them");
    const pl_version *version = &versions->items[place];
    pl_words file = {&(pl_word){.text = version->given}, 1, 1};
    request.has_partner = true;
    if (version->type == PL_SOLUTION) {
        sources.files = file;
    } else if (versions->items[!place].type == PL_SOLUTION) {
        sources = (pl_sources){.plugins = file};
    } else {
        sources.plugins = file;
    }
    return pl_add_sources(&sources, request, solvers, error);
}

static bool add_checked_out(pl_planner *planner, const pl_version *version,
                            const pl_sources *sources, pl_solutions_request request,
                            pl_user_solvers *solvers, pl_error *error) {
    static const pl_words no_overlay;
    for (size_t i = 0; i < sources->files.count; i++)
        if (*sources->files.items[i].text == '/')
            return pl_fail_at_word(error, &sources->files.items[i],
                                   "every revision would take %s from your own checkout; give its "
                                   "path from the current folder",
                                   sources->files.items[i].text);
    const pl_build_result *checkout = pl_build_version(
        planner, version, (pl_build_request){"true", &no_overlay, .quiet = true}, error);
    if (!checkout || !pl_check_built(checkout, error)) return false;
    request.checkout = checkout;
    return pl_add_sources(sources, request, solvers, error);
}

const char *pl_bare_function(const pl_user_solver *solver) {
    const char *dot = strrchr(solver->function, '.');
    return dot ? dot + 1 : solver->function;
}

static size_t count_like(const pl_user_solvers *solvers, const pl_user_solver *own,
                         size_t version) {
    size_t count = 0;
    for (size_t i = 0; i < solvers->count; i++)
        count +=
            solvers->items[i].workload == own->workload && solvers->items[i].version == version;
    return count;
}

static bool define_the_same(const pl_user_solver *a, const pl_user_solver *b) {
    if (a->cflags && b->cflags && strcmp(a->cflags, b->cflags) != 0) return false;
    bool compilers_were_named = a->compiler && b->compiler && !a->needs_newer_compiler;
    if (compilers_were_named && strcmp(a->compiler, b->compiler) != 0) return false;
    bool both_in_classes = strchr(a->function, '.') && strchr(b->function, '.');
    return both_in_classes ? strcmp(a->function, b->function) == 0
                           : strcmp(pl_bare_function(a), pl_bare_function(b)) == 0;
}

/* Versions are joined by name. But two files' names differ, and a lone solution may have been
 * renamed, so the base's solver takes that of its partner. */
static void name_like_partner(pl_user_solvers *solvers, pl_user_solver *base, bool by_function) {
    bool both_alone =
        count_like(solvers, base, PL_BASE) == 1 && count_like(solvers, base, PL_NEW) == 1;
    const char *name = base->name;
    for (size_t i = 0; i < solvers->count; i++) {
        const pl_user_solver *new = &solvers->items[i];
        if (new->version != PL_NEW || new->workload != base->workload) continue;
        if (both_alone || (by_function && define_the_same(base, new))) {
            name = new->name;
            break;
        }
        if (by_function && strcmp(new->name, base->name) == 0)
            name = pl_text("%s-base", base->name);
    }
    base->solver.name = base->name = base->own_name = name;
}

static bool name_partners(const pl_version *versions, pl_user_solvers *solvers, pl_error *error) {
    bool have_a_common_puzzle = false;
    for (pl_user_solver *own = solvers->items; own < solvers->items + solvers->count; own++) {
        if (own->version != PL_BASE) continue;
        have_a_common_puzzle |= count_like(solvers, own, PL_NEW) > 0;
        name_like_partner(solvers, own, pl_is_solver_file(versions));
    }
    return have_a_common_puzzle || pl_fail(error, PL_BAD_INPUT, "%s and %s solve different puzzles",
                                           versions[PL_BASE].given, versions[PL_NEW].given);
}

static bool is_compiled(const pl_user_solver *solver) {
    return solver->language && solver->language->build && !solver->failure;
}

/* Gives its compiler to the same solution in the other versions, or a difference between compilers
 * would pass for one between versions. */
static bool share_compiler(const pl_version *versions, pl_user_solvers *solvers,
                           const pl_user_solver *own, pl_error *error) {
    for (pl_user_solver *other = solvers->items; other < solvers->items + solvers->count; other++) {
        bool is_partner = other->workload == own->workload && strcmp(other->name, own->name) == 0;
        if (!is_partner || !is_compiled(other) || pl_same_text(other->compiler, own->compiler))
            continue;
        const char *version = versions[other->version].label;
        bool is_free = !pl_named_program(other->language);
        if (is_free && pl_user_solver_rebuild(other, own->compiler, error))
            pl_remark("puzzlelab: note: %s builds %s too, so that only the code differs",
                      own->compiler, version);
        else if (is_free && error->outcome != PL_BAD_INPUT)
            return false;
        else
            pl_remark("puzzlelab: note: %s does not build %s, so a change in %s may be due to the "
                      "compilers",
                      own->compiler, version, own->name);
    }
    return true;
}

bool pl_pair_sources(const pl_planner *planner, pl_user_solvers *solvers, pl_error *error) {
    bool by_version = solvers->count > 0 && solvers->items->version != PL_EVERY_VERSION;
    if (!by_version) return true;

    const pl_version *versions = planner->plan->versions.items;
    bool is_a_gate = planner->request->lineup == PL_PAIR;
    if (is_a_gate && !name_partners(versions, solvers, error)) return false;
    bool can_lay_out = is_a_gate && planner->request->metric == PL_TIME_METRIC;
    for (pl_user_solver *own = solvers->items; own < solvers->items + solvers->count; own++) {
        can_lay_out &= is_compiled(own);
        if (own->needs_newer_compiler && !share_compiler(versions, solvers, own, error))
            return false;
    }
    for (size_t i = 0; can_lay_out && i < solvers->count; i++)
        if (!pl_user_solver_lay_out(&solvers->items[i], error)) return false;
    return true;
}

bool pl_build_sources(pl_planner *planner, const pl_sources *sources,
                      pl_function_workload *function, pl_user_solvers *solvers, pl_error *error) {
    const pl_versions *versions = &planner->plan->versions;
    bool are_files = pl_is_solver_file(versions->items);
    bool by_version = are_files || (function && versions->items->type == PL_REVISION);
    pl_solutions_request request = {.function = function,
                                    .sanitize = planner->request->purpose == PL_FOR_CHECKING,
                                    .version = PL_EVERY_VERSION};
    bool ok = by_version || pl_add_sources(sources, request, solvers, error);
    for (request.version = 0; ok && by_version && request.version < versions->count;
         request.version++)
        ok = are_files ? add_file(versions, request.version, *sources, request, solvers, error)
                       : add_checked_out(planner, &versions->items[request.version], sources,
                                         request, solvers, error);
    if (!ok) return false;

    pl_settle_names(solvers, are_files ? PL_AMONG_THEMSELVES : PL_BESIDE_BUILT_INS);
    for (size_t i = 0; i < solvers->count; i++)
        pl_push(&planner->plan->user_solvers, &solvers->items[i]);
    return true;
}
