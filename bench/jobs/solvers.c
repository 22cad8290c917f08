#include "bench/jobs/solvers.h"

#include <inttypes.h>

typedef struct {
    const pl_selection *selection;
    PL_ARRAY(pl_variant) candidates;
    pl_chosen_solvers chosen;
} chooser;

static const pl_layout *layouts_of(const pl_user_solver *own) {
    if (!own->layouts) return NULL;
    pl_layout *layouts = pl_keep_zeros(PL_LAYOUTS, sizeof *layouts);
    for (size_t i = 0; i < PL_LAYOUTS; i++) layouts[i].user_solver = &own->layouts[i];
    return layouts;
}

static void find_candidates(chooser *c, const pl_workload *workload, pl_solver_supply supply,
                            const pl_version *version) {
    for (const pl_solver *solver = supply.built_in; solver->name; solver++)
        pl_push(&c->candidates, (pl_variant){.solver = solver});
    for (size_t i = 0; i < supply.own->count; i++) {
        const pl_user_solver *own = &supply.own->items[i];
        bool in_version = own->version == PL_EVERY_VERSION || own->version == version->place;
        if (own->workload != workload || !in_version) continue;
        pl_push(
            &c->candidates,
            ((pl_variant){.solver = &own->solver, .user_solver = own, .layouts = layouts_of(own)}));
    }
}

/* A solver without code for a set comes to the same variant again, which is then listed once. */
static void choose(chooser *c, pl_variant variant, size_t occurrence) {
    const char *name = variant.solver->name;
    variant.name = occurrence > 1 ? pl_text("%s#%zu", name, occurrence) : name;
    for (size_t i = 0; i < c->selection->isas.count; i++) {
        variant.isa = pl_solver_isa(variant.solver, c->selection->isas.items[i]);
        pl_push(&c->chosen, (pl_listed_variant){.variant = variant});
    }
}

static size_t occurrence_of(const pl_words *words, size_t index) {
    size_t occurrence = 0;
    for (size_t i = 0; i <= index; i++)
        occurrence += strcmp(words->items[i].text, words->items[index].text) == 0;
    return occurrence;
}

/* By its name or, if it is built in, by its role. */
static bool admits(const pl_words *words, const pl_variant *variant) {
    for (size_t i = 0; variant->user_solver && i < words->count; i++)
        if (pl_is_called(variant->user_solver, words->items[i].text)) return true;
    return pl_words_admit(words, variant->solver->name) ||
           (!variant->user_solver && pl_words_admit(words, pl_role_word(variant->solver->role)));
}

/* In the order named, since the first named may become the baseline. A suite limits only the
 * built-in. */
static void choose_named(chooser *c) {
    const pl_choice *solvers = &c->selection->solvers;
    const pl_words *named = solvers->narrowing.count ? &solvers->narrowing : &solvers->chosen;
    for (size_t i = 0; i < named->count; i++) {
        pl_words one = {&named->items[i], 1, 1};
        for (size_t j = 0; j < c->candidates.count; j++) {
            const pl_variant *next = &c->candidates.items[j];
            bool is_allowed = next->user_solver || admits(&solvers->chosen, next);
            if (!is_allowed || !admits(&one, next)) continue;
            *named->items[i].used = true;
            choose(c, *next, occurrence_of(named, i));
        }
    }
}

static void choose_unnamed(chooser *c, bool built_in_too) {
    for (size_t i = 0; i < c->candidates.count; i++) {
        const pl_variant *next = &c->candidates.items[i];
        if (next->user_solver || (built_in_too && next->solver->role != PL_REFERENCE))
            choose(c, *next, 1);
    }
}

/* A gate has no speed-ups, so there the baseline is only one more solver. */
static void choose_baseline(chooser *c, pl_lineup lineup) {
    const pl_words *asked = &c->selection->baseline, *flags = pl_flags_in(&c->selection->solvers);
    for (size_t i = 0; asked->count > 0 && i < c->candidates.count; i++) {
        const pl_variant *next = &c->candidates.items[i];
        if (strcmp(next->solver->name, asked->items->text) != 0) continue;
        bool is_wanted = lineup == PL_PAIR ? admits(flags, next) : c->chosen.count > 0;
        *asked->items->used |= is_wanted || lineup == PL_PAIR;
        if (!is_wanted) continue;
        if (lineup == PL_PAIR) pl_words_use(flags, next->solver->name);
        choose(c, *next, 1);
    }
}

/* Each once, as the candidates come. */
static pl_chosen_solvers in_order(const chooser *c) {
    pl_chosen_solvers ordered = {0};
    for (size_t i = 0; i < c->candidates.count; i++) {
        const pl_solver *solver = c->candidates.items[i].solver;
        for (size_t j = 0; j < c->chosen.count; j++) {
            const pl_variant *chosen = &c->chosen.items[j].variant;
            if (chosen->solver == solver && strcmp(chosen->name, solver->name) == 0)
                pl_push(&ordered, c->chosen.items[j]);
        }
    }
    return ordered;
}

static bool means_size(const pl_word *word, const pl_instances *in) {
    return pl_word_size(word, in->pool.workload) == in->recipe.size;
}

static bool admits_size(const pl_words *sizes, const pl_instances *in) {
    for (size_t i = 0; i < sizes->count; i++)
        if (means_size(&sizes->items[i], in)) return true;
    return sizes->count == 0;
}

static void use_sizes(const pl_words *sizes, const pl_instances *in) {
    for (size_t i = 0; i < sizes->count; i++)
        *sizes->items[i].used |= means_size(&sizes->items[i], in);
}

pl_chosen_solvers pl_choose_solvers(const pl_planner *planner, const pl_selection *selection,
                                    const pl_instances *in, pl_solver_supply supply,
                                    const pl_version *version) {
    const pl_plan_request *request = planner->request;
    chooser c = {.selection = selection};
    if (!admits_size(&selection->sizes.narrowing, in)) return c.chosen;

    find_candidates(&c, in->pool.workload, supply, version);
    choose_named(&c);
    bool checks_own_alone = request->purpose == PL_FOR_CHECKING && supply.own->count > 0;
    if (pl_flags_in(&selection->solvers)->count == 0)
        choose_unnamed(&c, selection->solvers.chosen.count == 0 && !checks_own_alone);
    choose_baseline(&c, request->lineup);
    if (c.chosen.count == 0) return c.chosen;

    use_sizes(&selection->sizes.chosen, in);
    use_sizes(&selection->sizes.narrowing, in);
    for (size_t i = 0; i < c.chosen.count; i++) {
        const pl_user_solver *own = c.chosen.items[i].variant.user_solver;
        if (own) supply.own->items[own - supply.own->items].was_chosen = true;
    }
    return request->lineup == PL_PAIR ? in_order(&c) : c.chosen;
}

pl_case pl_case_of(pl_instances *in) {
    bool has_seed = pl_instances_are_drawn(in) || in->origin == PL_AWKWARD;
    return (pl_case){.puzzle = in->pool.workload->name,
                     .family = in->family,
                     .size = pl_text("%u", in->recipe.size),
                     .params = in->parameters,
                     .seed = has_seed ? pl_text("%" PRIu64, in->recipe.seed) : "",
                     .title = pl_instances_title(in),
                     .instances = in};
}

static bool check_shares_instances(const pl_case *c, const pl_selection *selection,
                                   const pl_instances *in, pl_error *error) {
    if (!c->instances || c->instances->pool.workload != in->pool.workload)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s is selected twice, with different sources or checks", c->title);
    if (c->instances->count == in->count) return true;
    pl_error_set(error, PL_BAD_INPUT,
                 "%s is selected with two counts, %u and %u; give one of them another seed",
                 c->title, c->instances->count, in->count);
    if (selection->count_word) pl_error_blame(error, selection->count_word);
    return false;
}

static void name_baseline(pl_listed_case *listed, const pl_words *asked,
                          const pl_chosen_solvers *chosen) {
    for (size_t i = 0; asked->count > 0 && i < chosen->count; i++) {
        if (strcmp(chosen->items[i].variant.name, asked->items->text) != 0) continue;
        listed->baseline = asked->items->text;
        listed->baseline_was_named = true;
    }
    /* Perhaps by an earlier job that shares the case. */
    const pl_generator *generator = listed->c.instances->pool.workload->generator;
    if (generator && !listed->baseline_was_named)
        listed->baseline = pl_solver_in_role(generator->puzzle, PL_BASELINE)->name;
    listed->c.baseline_gives_way = listed->c.lineup == PL_RIVALS && !listed->baseline;
}

bool pl_list_solvers(pl_planner *planner, const pl_job *job, const pl_selection *selection,
                     pl_instances *in, const pl_chosen_solvers *chosen, const pl_version *version,
                     pl_error *error) {
    if (chosen->count == 0) return true;
    const pl_plan_request *request = planner->request;
    pl_case c = pl_case_of(in);
    c.engine = request->purpose == PL_FOR_STARTUP ? &pl_startup_engine : &pl_worker_engine;
    pl_listed_case *listed = pl_list_case(planner, job, c);
    if (!check_shares_instances(&listed->c, selection, in, error)) return false;

    listed->c.isa_was_named |= selection->isa_was_named;
    listed->has_floor = request->purpose == PL_FOR_TIMING && request->lineup == PL_RIVALS &&
                        in->pool.workload->generator;
    name_baseline(listed, &selection->baseline, chosen);
    for (size_t i = 0; i < chosen->count; i++) pl_list_variant(listed, version, chosen->items[i]);
    return true;
}

pl_names pl_solver_names(const pl_words *puzzles) {
    pl_names names = {0};
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        if (!pl_words_admit(puzzles, (*each)->puzzle->name)) continue;
        for (const pl_solver *solver = (*each)->puzzle->solvers; solver->name; solver++)
            pl_names_add(&names, solver->name);
    }
    return names;
}

static bool check_solver_word(const pl_word *word, const pl_names *built_in,
                              const pl_user_solvers *own, pl_error *error) {
    pl_names valid = {0};
    for (size_t i = 0; i < own->count; i++) {
        if (pl_is_called(&own->items[i], word->text)) return true;
        pl_names_add(&valid, own->items[i].name);
    }
    if (pl_names_have(built_in, word->text) || strcmp(word->text, "all") == 0) return true;
    for (size_t i = 0; i < built_in->count; i++) pl_names_add(&valid, built_in->names[i]);
    for (int role = 0; built_in->count > 0 && role < PL_ROLES; role++) {
        if (strcmp(word->text, pl_role_word((pl_role)role)) == 0) return true;
        pl_names_add(&valid, pl_role_word((pl_role)role));
    }
    pl_error_unknown(error, "solver", word->text, &valid);
    return pl_fail_word(error, word);
}

bool pl_check_solver_words(const pl_words *words, const pl_names *built_in,
                           const pl_user_solvers *own, pl_error *error) {
    for (size_t i = 0; i < words->count; i++)
        if (!check_solver_word(&words->items[i], built_in, own, error)) return false;
    return true;
}

void pl_use_solver_words(const pl_words *words, const pl_names *built_in,
                         const pl_user_solvers *own) {
    pl_error unreported;
    for (size_t i = 0; i < words->count; i++)
        *words->items[i].used |= check_solver_word(&words->items[i], built_in, own, &unreported);
}
