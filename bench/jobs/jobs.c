#include "bench/jobs/jobs.h"

#include <math.h>

#include "bench/jobs/sorting.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

#define TCMALLOC "libtcmalloc_minimal.so.4"
#define NAMES_OF_VARIANTS (PL_TAKES(SOLVER) | PL_TAKES(BASELINE))

static const double USUAL_BUDGET_SECONDS = 2;

pl_limits pl_usual_limits(void) {
    return (pl_limits){PL_SOLVE_TIMEOUT_SECONDS, .memory_bytes = pl_machine_memory_bytes() / 2};
}

bool pl_read_limits(const pl_settings *flags, pl_limits *limits, pl_error *error) {
    uint64_t mib = limits->memory_bytes >> 20;
    if (!pl_words_real(&flags->of[PL_OPTION_TIMEOUT], 1e-9, 1e6, &limits->timeout_seconds, error))
        return false;
    if (!pl_words_whole(&flags->of[PL_OPTION_MEMORY], 1, UINT32_MAX, &mib, error)) return false;
    limits->memory_bytes = mib << 20;
    return true;
}

/* Preloaded into the workers alone. Linked in, it would be the allocator of everything. */
static bool read_allocator(const pl_section *section, pl_limits *limits, pl_error *error) {
    static const pl_names allocators = {{"system", "tcmalloc"}, 2};
    static const char *const preloading[] = {"LD_PRELOAD=" TCMALLOC, NULL};
    const char *given = pl_chosen_text(section, PL_OPTION_ALLOCATOR);
    if (!given || strcmp(given, "system") == 0) return true;
    if (!pl_names_have(&allocators, given))
        return pl_fail_unknown(error, "allocator", given, &allocators);
    limits->environment = preloading;
    return pl_need_library(TCMALLOC, "libgoogle-perftools-dev", error);
}

static bool read_job(const pl_job_kind *kind, const pl_section *section, pl_limits limits,
                     pl_job *job, pl_error *error) {
    const pl_words *budget = pl_chosen(section, PL_OPTION_BUDGET),
                   *threshold = pl_chosen(section, PL_OPTION_THRESHOLD);
    *job = (pl_job){kind, section->name, limits, .budget_seconds = USUAL_BUDGET_SECONDS};
    if (budget->count > 0)
        job->budget_source = budget->items->file ? PL_BUDGET_OF_A_SUITE : PL_BUDGET_OF_A_FLAG;
    job->has_threshold = threshold->count > 0 && threshold->items->file;
    /* A suite that asks for it serves the other commands too. */
    bool ranks = section->request->purpose == PL_FOR_TIMING && section->request->lineup != PL_PAIR;
    job->explains = ranks && pl_chosen(section, PL_OPTION_EXPLAIN)->count > 0;
    if (!pl_words_real(budget, 0.001, 86400, &job->budget_seconds, error) ||
        !pl_words_real(threshold, 0, 1e6, &job->threshold_percent, error) ||
        !read_allocator(section, &job->limits, error))
        return false;
    return kind->read(section, job, error) || pl_fail_job(job, error);
}

static void add_words(pl_words *to, const pl_settings *from, uint64_t options) {
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (options >> option & 1) pl_add_words(to, &from->of[option]);
}

/* One solver list may well suit only some of the puzzles named, so those are only hints. */
static void add_selectors(pl_plan_request *request, const pl_settings *settings) {
    static const uint64_t in_order[] = {PL_TAKES(SOLVER), PL_TAKES(FAMILY) | PL_TAKES(SIZE) |
                                                              PL_TAKES(SET) | PL_TAKES(BASELINE)};
    for (size_t i = 0; i < PL_LENGTH(in_order); i++)
        add_words(&request->selectors, settings, in_order[i]);
    add_words(&request->hints, settings, PL_TAKES(PUZZLE));
}

static bool try_alone(const pl_job_kind *kind, pl_section section, pl_limits limits,
                      pl_error *error) {
    pl_scope scope = pl_open_scope();
    pl_plan_request request = {.purpose = section.request->purpose, .time_limit_seconds = INFINITY};
    section.takes[PL_FLAGS] = 0;
    section.request = &request;
    add_selectors(&request, section.layers[PL_OWN]);
    pl_job job;
    pl_plan plan = {0};
    request.jobs = (pl_jobs){&job, 1, 1};
    bool ok = read_job(kind, &section, limits, &job, error) && pl_make_plan(&request, &plan, error);
    pl_plan_free(&plan);
    return pl_end_scope(scope, ok, error);
}

/* A flag that names a puzzle, a family, a size or a solver leaves out a section that has none. */
static bool is_narrowed_away(const pl_section *section) {
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        bool is_hidden = PL_NARROWING >> option & 1 && !(section->takes[PL_FLAGS] >> option & 1);
        if (is_hidden && !pl_words_admit(&section->layers[PL_FLAGS]->of[option], "all"))
            return true;
    }
    return false;
}

static bool is_taken(const pl_job_sources *sources, const pl_job_kind *kind) {
    uint64_t markers = kind->flags & (PL_TAKES(FUNCTION) | PL_TAKES(PROGRAM));
    return (sources->options & markers) == markers;
}

/* Programs have no answers that `verify` could check, so it passes over them if it has other work.
 */
static bool refuse_kind(const pl_job_sources *sources, const pl_job *job, bool has_other_work,
                        pl_error *error) {
    if (!has_other_work)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s takes no section with a %s; this suite is for bench", sources->command,
                       job->kind->name);
    pl_remark("puzzlelab: left out: [%s], since %s takes no %s", job->name, sources->command,
              job->kind->name);
    return true;
}

/* The head may name what only this section has, which is left out. */
static void excuse_head(const pl_section *section) {
    pl_words names = {0};
    add_words(&names, section->layers[PL_HEAD], section->takes[PL_HEAD] & NAMES_OF_VARIANTS);
    for (size_t i = 0; i < names.count; i++) *names.items[i].used = true;
}

/* Now, and not after the builds. */
static bool check_keys_mentioned(const pl_job_sources *sources, pl_error *error) {
    pl_words assignments = {0};
    for (size_t i = 0; i < sources->suites.count; i++)
        add_words(&assignments, sources->suites.items[i].head, PL_TAKES(SET) | PL_TAKES(VARY));
    add_words(&assignments, sources->flags, PL_TAKES(SET) | PL_TAKES(VARY));
    for (size_t i = 0; i < assignments.count; i++)
        if (!*assignments.items[i].used)
            return pl_fail_at_word(error, &assignments.items[i], "no section uses {%s}",
                                   pl_word_key(&assignments.items[i]));
    return true;
}

bool pl_read_jobs(const pl_job_sources *sources, pl_plan_request *request, pl_error *error) {
    pl_sections sections = {0};
    if (!pl_sort_sections(sources, request, &sections, error)) return false;

    pl_limits usual = pl_usual_limits();
    pl_jobs refused = {0};
    bool any_key_may_be_used = false;
    for (size_t i = 0; i < sections.count; i++) {
        const pl_section *section = &sections.items[i].section;
        const pl_job_kind *kind = sections.items[i].kind;
        pl_limits limits = {kind->timeout_seconds, .memory_bytes = usual.memory_bytes};
        pl_job job;
        if (!pl_read_limits(sources->flags, &limits, error)) return false;
        if (section->in_suite && kind->is_tried_alone && !try_alone(kind, *section, limits, error))
            return false;
        if (!read_job(kind, section, limits, &job, error)) return false;
        any_key_may_be_used |= job.may_use_any_key;

        if (!is_narrowed_away(section) && is_taken(sources, kind)) {
            pl_push(&request->jobs, job);
            continue;
        }
        if (!is_narrowed_away(section)) pl_push(&refused, job);
        excuse_head(section);
    }
    bool has_other_work = request->purpose == PL_FOR_CHECKING && request->jobs.count > 0;
    for (size_t i = 0; i < refused.count; i++)
        if (!refuse_kind(sources, &refused.items[i], has_other_work, error)) return false;

    for (size_t i = 0; i < sources->suites.count; i++)
        add_words(&request->selectors, sources->suites.items[i].head,
                  PL_TAKES(SET) | PL_TAKES(VARY) | NAMES_OF_VARIANTS);
    add_selectors(request, sources->flags);
    add_words(&request->selectors, sources->flags, PL_TAKES(VARY));
    return any_key_may_be_used || check_keys_mentioned(sources, error);
}
