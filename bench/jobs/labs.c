#include "bench/jobs/labs.h"

#include <inttypes.h>

#include "bench/build/lab.h"
#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"
#include "bench/system/sheet.h"

static const double LIST_SECONDS = 60;

/* Enough to show that a generator has changed. */
enum { TELLING_INSTANCES = 4 };

typedef struct {
    const char *topic, *column;
    pl_lab_items *items;
} listing;

static bool on_row(void *context, pl_sheet *row, pl_error *error) {
    (void)error;
    const listing *l = context;
    const char *role = pl_sheet_text(row, "role"), *isas = pl_sheet_text(row, "isas");
    pl_lab_item item = {pl_text("%s", pl_sheet_text(row, "puzzle")),
                        pl_text("%s", pl_sheet_text(row, l->column)), PL_TEXTBOOK,
                        isas && strstr(isas, "avx512")};
    for (int known = 0; role && known < PL_ROLES; known++)
        if (strcmp(role, pl_role_name((pl_role)known)) == 0) item.role = (pl_role)known;
    pl_push(l->items, item);
    return true;
}

static bool read_list(const char *program, const char *label, listing l, pl_error *error) {
    pl_scratch csv = {0};
    pl_tool lister = {.words = PL_WORDS(program, "list", l.topic, "--format", "csv"),
                      .timeout_seconds = LIST_SECONDS};
    bool ran = pl_read_tool(&lister, &csv, error);
    bool listed = ran && lister.ending.wait_status == 0 &&
                  pl_read_sheet(csv.path, PL_WORDS("puzzle", l.column), on_row, &l, error);
    pl_scratch_close(&csv);
    if (!ran || listed) return listed;
    return pl_fail(
        error, PL_BAD_INPUT,
        "%s is not a puzzlelab that lists its %s; other programs need --gbench or --command", label,
        l.topic);
}

/* Beside a program that was built elsewhere, a revision is built in the same way. */
static pl_lab_form form_for(const pl_planner *planner) {
    const pl_versions *versions = &planner->plan->versions;
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].type == PL_PROGRAM) return PL_AS_USERS_BUILD_IT;
    return planner->request->metric == PL_TIME_METRIC ? PL_IN_ALL_LAYOUTS : PL_ALIGNED;
}

static bool build(pl_planner *planner, const pl_version *version, pl_lab *lab, pl_error *error) {
    pl_lab_form form = form_for(planner);
    pl_build_result built;
    if (!pl_build_lab(&planner->plan->builds, version->revision, form, planner->request->lenient,
                      &built, lab->programs, error))
        return false;
    lab->is_laid_out = form == PL_IN_ALL_LAYOUTS;
    lab->failure = built.failure;
    if (pl_check_built(&built, error)) return true;
    if (planner->request->lineup != PL_REVISIONS) return false;
    pl_remark("puzzlelab: left out: %s", error->message);
    return true;
}

static bool open_lab(pl_planner *planner, const pl_version *version, pl_lab *lab, pl_error *error) {
    if (version->type == PL_PROGRAM) {
        const char *path = pl_real_path(version->given);
        *lab->programs = path ? path : version->given;
    } else if (!build(planner, version, lab, error)) {
        return false;
    }
    if (lab->failure) return true;
    return read_list(*lab->programs, version->label, (listing){"solvers", "solver", &lab->solvers},
                     error) &&
           read_list(*lab->programs, version->label,
                     (listing){"families", "family", &lab->families}, error);
}

const pl_lab *pl_open_labs(pl_planner *planner, pl_error *error) {
    const pl_versions *versions = &planner->plan->versions;
    pl_lab *labs = pl_keep_zeros(versions->count, sizeof *labs);
    for (size_t i = 0; i < versions->count; i++)
        if (!open_lab(planner, &versions->items[i], &labs[i], error)) return NULL;
    return labs;
}

const pl_solver *pl_solvers_of_lab(const pl_lab *lab, const pl_puzzle *puzzle) {
    pl_solver *solvers = pl_keep_zeros(lab->solvers.count + 1, sizeof *solvers), *next = solvers;
    for (const pl_lab_item *item = lab->solvers.items;
         item && item < lab->solvers.items + lab->solvers.count; item++) {
        if (strcmp(item->puzzle, puzzle->name) != 0) continue;
        /* This build's kernels tell which instruction sets are worth a variant. */
        const pl_solver *here = pl_solver_named(puzzle, item->name);
        *next = here ? *here : (pl_solver){.name = item->name};
        next++->role = item->role;
    }
    return solvers;
}

static const pl_lab_item *find_solver(const pl_lab *lab, const char *puzzle, const char *name) {
    for (size_t i = 0; i < lab->solvers.count; i++) {
        const pl_lab_item *item = &lab->solvers.items[i];
        if (strcmp(item->puzzle, puzzle) == 0 && strcmp(item->name, name) == 0) return item;
    }
    return NULL;
}

void pl_move_to_lab(const pl_lab *lab, const char *puzzle, pl_listed_variant *listed) {
    pl_variant *variant = &listed->variant;
    const pl_lab_item *item =
        variant->user_solver ? NULL : find_solver(lab, puzzle, variant->solver->name);
    listed->lacks_avx512 = item ? !item->has_avx512 : variant->user_solver != NULL;
    if (!item && !variant->user_solver && !variant->unmeasured)
        variant->skipped = "it lacks this solver";
    if (lab->failure) variant->skipped = lab->failure;

    /* Its kernels are the lab's, and not this build's. */
    pl_solver foreign = {.name = variant->solver->name, .role = variant->solver->role};
    variant->solver = pl_keep_copy(&foreign, sizeof foreign);
    variant->program = *lab->programs;
    if (!lab->is_laid_out) return;
    pl_layout *layouts = pl_keep_zeros(PL_LAYOUTS, sizeof *layouts);
    for (size_t i = 0; i < PL_LAYOUTS; i++)
        layouts[i] = (pl_layout){variant->user_solver, lab->programs[i]};
    variant->layouts = layouts;
}

static bool generate(const pl_lab *lab, const pl_instances *in, bool *made, uint64_t *hash,
                     pl_error *error) {
    const pl_recipe *recipe = &in->recipe;
    pl_recipe usual = pl_recipe_for(recipe->generator, recipe->family, recipe->size, recipe->seed);
    const char *size = pl_text("%u", recipe->size);
    const char *seed = pl_text("%" PRIu64, recipe->seed);
    const char *count =
        pl_text("%u", in->count < TELLING_INSTANCES ? in->count : TELLING_INSTANCES);
    /* A lab is left to its own defaults, so that a change to them shows. */
    bool is_usual = strcmp(pl_recipe_parameters(&usual), in->parameters) == 0;
    pl_tool maker = {.words =
                         PL_WORDS(*lab->programs, "gen", "--puzzle", in->pool.workload->name,
                                  "--family", in->family, "--size", size, "--seed", seed, "--count",
                                  count, is_usual ? NULL : "--set", in->parameters)};
    pl_scratch instances = {0};
    bool ok = pl_read_tool(&maker, &instances, error);
    *made = maker.ending.wait_status == 0;
    *hash = ok ? pl_hash_stream(instances.stream, 0) : 0;
    pl_scratch_close(&instances);
    return ok;
}

bool pl_ask_for_instances(const pl_lab labs[PL_SIDES], const pl_instances *in,
                          pl_lab_instances *in_labs, pl_error *error) {
    uint64_t hashes[PL_SIDES] = {0};
    bool *has = in_labs->in;
    for (int side = 0; in->origin == PL_FROM_A_FAMILY && side < PL_SIDES; side++)
        if (!generate(&labs[side], in, &has[side], &hashes[side], error)) return false;
    in_labs->was_asked = true;
    in_labs->differ = has[PL_BASE] && has[PL_NEW] && hashes[PL_BASE] != hashes[PL_NEW];
    /* Both can still solve instances that neither makes. */
    if (!has[PL_BASE] && !has[PL_NEW]) has[PL_BASE] = has[PL_NEW] = true;
    return true;
}

/* Only a puzzle's default family is taken unasked, and this build knows which that is. */
static bool is_stranger(const pl_lab_item *family, const pl_words *named) {
    pl_error unreported;
    const pl_generator *generator = pl_generator_named(family->puzzle, &unreported);
    if (!generator) return true;
    for (const pl_family *known = generator->families; known->name; known++)
        if (strcmp(known->name, family->name) == 0) return false;
    return named->count > 0;
}

void pl_list_strangers(pl_planner *planner, const pl_job *job, const pl_lab *lab,
                       const pl_version *version, const pl_words *puzzles,
                       const pl_words *families) {
    static const pl_solver all = {.name = "all"};
    for (size_t i = 0; i < lab->families.count; i++) {
        const pl_lab_item *family = &lab->families.items[i];
        bool is_admitted =
            pl_words_admit(puzzles, family->puzzle) && pl_words_admit(families, family->name);
        if (!is_admitted || !is_stranger(family, families)) continue;

        pl_case c = {&pl_worker_engine, family->puzzle, family->name,
                     .size = "",        .params = "",   .seed = ""};
        pl_listed_variant stranger = {{all.name, .unmeasured = PL_UNKNOWN_HERE, .solver = &all},
                                      .benchmark = pl_name_benchmark(&c, "", "")};
        pl_move_to_lab(lab, family->puzzle, &stranger);
        if (pl_passes_filters(&planner->request->filters, stranger.benchmark))
            pl_list_variant(pl_list_case(planner, job, c), version, stranger);
    }
}
