/* A job of the lab's puzzles: its own solvers, and any of the user's, on families or files. */
#include "bench/jobs/families.h"
#include "bench/jobs/labs.h"
#include "bench/jobs/random_values.h"
#include "bench/jobs/sources.h"

typedef struct {
    pl_selection selection;
    pl_choice puzzles, families;
    pl_words parameters;
    pl_sources sources; /* only flags give them, so they are the same in every job */
    bool in_suite;
} puzzle_job;

typedef struct {
    /* Shared with the other jobs. */
    pl_user_solvers own;
    const pl_lab *labs; /* for each version, if those are builds of the lab; else NULL */

    pl_instance_sets sets;
    pl_lab_instances *in_labs; /* in a gate, for each set */
} built_puzzles;

static bool check_known(const pl_words *words, const char *noun, const pl_names *known,
                        pl_error *error) {
    for (const pl_word *word = words->items; word && word < words->items + words->count; word++) {
        const char *name = pl_word_key(word);
        if (pl_names_have(known, name) || strcmp(word->text, "all") == 0) continue;
        pl_error_unknown(error, noun, name, known);
        return pl_fail_word(error, word);
    }
    return true;
}

/* Against what the `selected` puzzles offer. Solvers that flags name may be the user's, and wait
 * until those are built. */
static bool check_layer(const pl_section *section, int layer, const pl_words *selected,
                        pl_error *error) {
    const pl_words *named_families = pl_words_in(section, layer, PL_OPTION_FAMILY);
    pl_names puzzles = {0}, families = {0}, parameters = {0};
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        pl_names_add(&puzzles, (*each)->puzzle->name);
        if (!pl_words_admit(selected, (*each)->puzzle->name)) continue;
        for (const pl_family *family = (*each)->families; family->name; family++) {
            pl_names_add(&families, family->name);
            for (size_t i = 0;
                 pl_words_admit(named_families, family->name) && i < pl_parameter_count(family);
                 i++)
                pl_names_add(&parameters, family->parameters[i].name);
        }
    }
    /* It may be meant for a function. */
    for (pl_order order = 0; section->shares_flags && layer != PL_OWN && order < PL_ORDERS; order++)
        if (!pl_names_have(&families, pl_orders[order].name))
            pl_names_add(&families, pl_orders[order].name);
    if (!check_known(pl_words_in(section, layer, PL_OPTION_PUZZLE), "puzzle", &puzzles, error) ||
        !check_known(named_families, "family", &families, error))
        return false;
    if (section->shares_flags && layer != PL_OWN) return true;
    if (!check_known(pl_words_in(section, layer, PL_OPTION_SET), "parameter", &parameters, error))
        return false;
    if (layer == PL_FLAGS || !section->in_suite) return true;

    pl_names solvers = pl_solver_names(selected);
    const pl_user_solvers none = {0};
    return pl_check_solver_words(pl_words_in(section, layer, PL_OPTION_SOLVER), &solvers, &none,
                                 error) &&
           pl_check_solver_words(pl_words_in(section, layer, PL_OPTION_BASELINE), &solvers, &none,
                                 error);
}

static bool read_puzzles(const pl_section *section, pl_job *job, pl_error *error) {
    puzzle_job *p = pl_keep_zeros(1, sizeof *p);
    *p = (puzzle_job){.puzzles = pl_choice_of(section, PL_OPTION_PUZZLE),
                      .families = pl_choice_of(section, PL_OPTION_FAMILY),
                      .parameters = pl_all_assignments(section, PL_OPTION_SET),
                      .sources = pl_read_sources(section),
                      .in_suite = section->in_suite};
    job->own = p;
    job->may_use_any_key = true;
    const pl_words every_puzzle = {0};
    pl_names solvers = pl_solver_names(&every_puzzle);
    pl_use_solver_words(pl_words_in(section, PL_HEAD, PL_OPTION_SOLVER), &solvers,
                        &(pl_user_solvers){0});
    /* The head goes first, since a section may take its puzzles from there. */
    return check_layer(section, PL_HEAD, &every_puzzle, error) &&
           check_layer(section, PL_OWN, &p->puzzles.chosen, error) &&
           check_layer(section, PL_FLAGS, &p->puzzles.narrowing, error) &&
           pl_read_selection(section, &p->selection, error);
}

static bool check_flags_name_solvers(const puzzle_job *p, const built_puzzles *built, size_t labs,
                                     pl_error *error) {
    const pl_selection *selection = &p->selection;
    if (selection->shares_flags) return true;
    pl_names known = pl_solver_names(pl_flags_in(&p->puzzles));
    for (size_t i = 0; i < labs; i++)
        for (size_t j = 0; j < built->labs[i].solvers.count; j++)
            pl_names_add(&known, built->labs[i].solvers.items[j].name);
    return pl_check_solver_words(pl_flags_in(&selection->solvers), &known, &built->own, error) &&
           pl_check_solver_words(pl_flags_in(&(pl_choice){.chosen = selection->baseline}), &known,
                                 &built->own, error);
}

/* With user solvers, the puzzles are theirs unless the flags name some. */
static bool is_wanted(const puzzle_job *p, const pl_user_solvers *own,
                      const pl_generator *generator) {
    bool has_a_solver = own->count == 0 || pl_flags_in(&p->puzzles)->count > 0;
    for (size_t i = 0; i < own->count; i++)
        has_a_solver |= own->items[i].workload->generator == generator;
    const char *name = generator->puzzle->name;
    return has_a_solver && pl_words_admit(&p->puzzles.chosen, name) &&
           pl_words_admit(&p->puzzles.narrowing, name);
}

static bool add_instances(pl_planner *planner, const puzzle_job *p, built_puzzles *built,
                          pl_error *error) {
    pl_family_request request = {.planner = planner,
                                 .selection = &p->selection,
                                 .families = &p->families.chosen,
                                 .parameters = &p->parameters,
                                 .takes_everything =
                                     planner->request->purpose == PL_FOR_CHECKING && !p->in_suite,
                                 .has_user_solvers = built->own.count > 0,
                                 .sets = &built->sets};
    pl_generators wanted = {0};
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        bool is_selected = pl_words_admit(&p->puzzles.chosen, (*each)->puzzle->name);
        bool is_taken = is_wanted(p, &built->own, *each);
        if (is_taken) pl_push(&wanted, *each);
        if (built->own.count > 0 ? is_taken : is_selected) pl_push(&request.selected, *each);
    }
    if (p->selection.inputs.count > 0)
        return pl_read_puzzle_files(planner, &p->selection.inputs, &wanted, &built->sets, error);
    for (size_t i = 0; i < wanted.count; i++)
        if (!pl_add_families(&request, wanted.items[i], error)) return false;
    return true;
}

static bool build_own_solvers(pl_planner *planner, const puzzle_job *p, pl_user_solvers *own,
                              pl_error *error) {
    if (!pl_build_sources(planner, &p->sources, NULL, own, error) ||
        !pl_pair_sources(planner, own, error))
        return false;
    for (size_t i = 0; i < own->count; i++) {
        pl_user_solver *solver = &own->items[i];
        bool is_admitted = pl_words_admit(pl_flags_in(&p->selection.solvers), solver->name);
        if (solver->was_named) solver->standing = is_admitted ? PL_EXPECTED : PL_PASSED_OVER;
    }
    return true;
}

static const built_puzzles *built_before(const pl_planner *planner, const pl_job *job) {
    for (size_t i = (size_t)(job - planner->jobs.items); i-- > 0;)
        if (planner->jobs.items[i].kind == job->kind) return planner->jobs.items[i].built;
    return NULL;
}

/* Other labs come last, so that a mistake is found before the time to build them is spent. Only in
 * a gate can a flag name a solver that one of them has, and this build lacks. */
static bool build_puzzles(pl_planner *planner, pl_job *job, pl_error *error) {
    const puzzle_job *p = job->own;
    const pl_version *version = planner->plan->versions.items;
    const built_puzzles *before = built_before(planner, job);
    built_puzzles *built = job->built = pl_keep_zeros(1, sizeof *built);
    if (before) {
        built->own = before->own;
        built->labs = before->labs;
    } else if (!build_own_solvers(planner, p, &built->own, error)) {
        return false;
    }
    bool of_labs = version->type == PL_REVISION || version->type == PL_PROGRAM;
    bool gates_labs = of_labs && planner->request->lineup == PL_PAIR;
    if (!gates_labs && !check_flags_name_solvers(p, built, 0, error)) return false;
    if (!add_instances(planner, p, built, error)) return false;
    built->in_labs = pl_keep_zeros(built->sets.count, sizeof *built->in_labs);

    if (of_labs && !built->labs) built->labs = pl_open_labs(planner, error);
    if (of_labs && !built->labs) return false;
    return !gates_labs || check_flags_name_solvers(p, built, PL_SIDES, error);
}

static bool may_pass_filters(const pl_words *filters, pl_instances *in,
                             const pl_chosen_solvers *chosen) {
    pl_case c = pl_case_of(in);
    for (size_t i = 0; i < chosen->count; i++) {
        const pl_variant *v = &chosen->items[i].variant;
        if (pl_passes_filters(filters, pl_name_benchmark(&c, v->name, "")) ||
            pl_passes_filters(filters, pl_name_benchmark(&c, v->name, pl_isa_name(v->isa))))
            return true;
    }
    return false;
}

/* Asking the labs for their instances takes time, and so waits until it is known to matter. */
static bool fit_to_gate(const pl_planner *planner, const pl_job *job, size_t set, size_t side,
                        pl_chosen_solvers *chosen, pl_error *error) {
    const puzzle_job *p = job->own;
    const built_puzzles *built = job->built;
    pl_instances *in = built->sets.items[set];
    pl_lab_instances *in_labs = &built->in_labs[set];
    bool matters = may_pass_filters(&planner->request->filters, in, chosen);
    if (matters && !in_labs->was_asked && !pl_ask_for_instances(built->labs, in, in_labs, error))
        return false;
    if (!in_labs->in[side]) chosen->count = 0;

    for (size_t i = 0; i < chosen->count; i++) {
        pl_variant *variant = &chosen->items[i].variant;
        variant->other_instances = side == PL_NEW && in_labs->differ;
        /* A lab may have vector code where this build has none. */
        if (!p->selection.isa_was_named && variant->isa == PL_ISA_PORTABLE)
            variant->isa = pl_isa_best();
    }
    return true;
}

static void use_choice(const pl_choice *choice, const char *name) {
    pl_words_use(&choice->chosen, name);
    pl_words_use(&choice->narrowing, name);
}

static bool list_set(pl_planner *planner, const pl_job *job, size_t set, const pl_version *version,
                     pl_error *error) {
    static const pl_solver none[1];
    const puzzle_job *p = job->own;
    const built_puzzles *built = job->built;
    pl_instances *in = built->sets.items[set];
    const pl_workload *workload = in->pool.workload;
    if (!pl_words_admit(&p->families.narrowing, in->family)) return true;

    const pl_lab *lab = built->labs ? &built->labs[version->place] : NULL;
    bool gates_labs = lab && planner->request->lineup == PL_PAIR;
    pl_solver_supply supply = {workload->solvers, &built->own};
    if (gates_labs) supply.built_in = pl_solvers_of_lab(lab, workload->generator->puzzle);
    if (pl_is_solver_file(version)) supply.built_in = none;
    pl_chosen_solvers chosen = pl_choose_solvers(planner, &p->selection, in, supply, version);
    if (chosen.count == 0) return true;
    use_choice(&p->puzzles, workload->name);
    use_choice(&p->families, in->family);

    if (gates_labs && !fit_to_gate(planner, job, set, version->place, &chosen, error)) return false;
    for (size_t i = 0; lab && i < chosen.count; i++)
        pl_move_to_lab(lab, workload->name, &chosen.items[i]);
    return pl_list_solvers(planner, job, &p->selection, in, &chosen, version, error);
}

static bool list_puzzles(pl_planner *planner, const pl_job *job, const pl_version *version,
                         pl_error *error) {
    const puzzle_job *p = job->own;
    const built_puzzles *built = job->built;
    for (size_t set = 0; set < built->sets.count; set++)
        if (!list_set(planner, job, set, version, error)) return false;
    if (built->labs && planner->request->lineup == PL_PAIR && p->selection.inputs.count == 0)
        pl_list_strangers(planner, job, &built->labs[version->place], version,
                          pl_flags_in(&p->puzzles), pl_flags_in(&p->families));
    return true;
}

#define KEYS (PL_SELECTION_KEYS | PL_TAKES(PUZZLE) | PL_TAKES(FAMILY))

const pl_job_kind pl_puzzle_kind = {
    .name = "puzzle",
    .flags = KEYS | PL_SOURCE_KEYS | PL_TAKES(PLUGIN) | PL_TAKES(ALLOCATOR),
    .keys = KEYS,
    .is_tried_alone = true,
    .timeout_seconds = PL_SOLVE_TIMEOUT_SECONDS,
    .read = read_puzzles,
    .build = build_puzzles,
    .list = list_puzzles,
};
