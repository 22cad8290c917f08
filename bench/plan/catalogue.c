#include "bench/plan/catalogue.h"

#include <inttypes.h>

#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/sheet.h"

static const double LIST_SECONDS = 60;

/* Enough to show that a generator has changed. */
enum { TELLING_INSTANCES = 4 };

typedef struct {
    pl_listing *listing;
    const char *column;
    int side;
} reader;

static bool on_row(void *context, pl_sheet *row, pl_error *error) {
    const reader *r = context;
    const char *role = pl_sheet_text(row, "role");
    pl_listed listed = {.solver.role = PL_TEXTBOOK};
    for (int known = 0; role && known < PL_ROLES; known++)
        if (strcmp(role, pl_role_name((pl_role)known)) == 0) listed.solver.role = (pl_role)known;
    listed.puzzle = pl_text("%s", pl_sheet_text(row, "puzzle"));
    listed.name = pl_text("%s", pl_sheet_text(row, r->column));
    size_t i = 0;
    while (i < r->listing->count && (strcmp(r->listing->items[i].puzzle, listed.puzzle) != 0 ||
                                     strcmp(r->listing->items[i].name, listed.name) != 0))
        i++;
    if (i == r->listing->count && !pl_append(r->listing, listed, error)) return false;
    const char *isas = pl_sheet_text(row, "isas");
    r->listing->items[i].in[r->side] = true;
    r->listing->items[i].has_avx512[r->side] = isas && strstr(isas, "avx512");
    return true;
}

static bool read_list(const pl_side *side, const char *topic, reader r, pl_error *error) {
    pl_scratch csv = {0};
    pl_tool lister = {
        .words = (const char *[]){side->programs[0], "list", topic, "--format", "csv", NULL},
        .timeout_seconds = LIST_SECONDS};
    bool ran = pl_read_tool(&lister, &csv, error);
    bool ok =
        ran && lister.ending.wait_status == 0 &&
        pl_read_sheet(csv.path, (const char *[]){"puzzle", r.column, NULL}, on_row, &r, error);
    pl_scratch_close(&csv);
    return ok || (ran && pl_fail(error, PL_BAD_INPUT,
                                 "%s is not a puzzlelab that lists its %s; other programs "
                                 "need --gbench or --command",
                                 side->label, topic));
}

bool pl_catalogues_read(const pl_side sides[PL_SIDES], pl_catalogues *catalogues, pl_error *error) {
    for (int side = PL_SIDES; side-- > 0;)
        if (!read_list(&sides[side], "solvers", (reader){&catalogues->solvers, "solver", side},
                       error) ||
            !read_list(&sides[side], "families", (reader){&catalogues->families, "family", side},
                       error))
            return false;
    /* Only now, when the array has stopped moving. */
    for (size_t i = 0; i < catalogues->solvers.count; i++)
        catalogues->solvers.items[i].solver.name = catalogues->solvers.items[i].name;
    return true;
}

static bool generate(const pl_side *side, const pl_instances *in, bool *made, uint64_t *hash,
                     pl_error *error) {
    const pl_recipe *recipe = &in->recipe;
    pl_recipe usual = pl_recipe_for(recipe->generator, recipe->family, recipe->size, recipe->seed);
    const char *size = pl_text("%u", recipe->size);
    const char *seed = pl_text("%" PRIu64, recipe->seed);
    const char *count =
        pl_text("%u", in->count < TELLING_INSTANCES ? in->count : TELLING_INSTANCES);
    /* A side is left to its own defaults, so that a change to them shows. */
    const char *defaults = pl_recipe_parameters(&usual);
    pl_tool maker = {.words = (const char *[]){
                         side->programs[0], "gen", "--puzzle", recipe->generator->puzzle->name,
                         "--family", in->family, "--size", size, "--seed", seed, "--count", count,
                         strcmp(defaults, in->parameters) == 0 ? NULL : "--set", in->parameters,
                         NULL}};
    pl_scratch instances = {0};
    bool ok = pl_read_tool(&maker, &instances, error);
    *made = maker.ending.wait_status == 0;
    *hash = ok ? pl_hash_stream(instances.stream, 0) : 0;
    pl_scratch_close(&instances);
    return ok;
}

bool pl_ask_for_case(const pl_side sides[PL_SIDES], const pl_instances *in, bool has[PL_SIDES],
                     bool *changed, pl_error *error) {
    uint64_t hashes[PL_SIDES] = {0};
    for (int side = 0; side < PL_SIDES; side++) {
        has[side] = false;
        if (in->recipe.family && !generate(&sides[side], in, &has[side], &hashes[side], error))
            return false;
    }
    *changed = has[PL_BASE] && has[PL_NEW] && hashes[PL_BASE] != hashes[PL_NEW];
    /* Both can still solve instances that neither makes. */
    if (!has[PL_BASE] && !has[PL_NEW]) has[PL_BASE] = has[PL_NEW] = true;
    return true;
}

pl_isa pl_isa_on_side(const pl_listed *solver, int side, pl_isa wanted) {
    return wanted == PL_ISA_AVX512 && !solver->has_avx512[side] ? PL_ISA_AVX2 : wanted;
}
