#include "bench/plan/join.h"

#include "solvers/floor/floor.h"

static bool races_isas(const pl_listed_case *listed, const pl_variant *variant) {
    for (size_t i = 0; i < listed->variants.count; i++) {
        const pl_variant *other = &listed->variants.items[i].variant;
        if (other->isa != variant->isa && strcmp(other->name, variant->name) == 0) return true;
    }
    return false;
}

/* Only now is it known which solvers need their instruction set in their names. Any other variant
 * came with its name, and has passed the filters. */
static void name_and_filter_solvers(pl_listed_case *listed, const pl_words *filters) {
    pl_listed_variant *all = listed->variants.items;
    size_t count = listed->variants.count;
    for (size_t i = 0; i < count; i++) {
        const pl_variant *v = &all[i].variant;
        all[i].benchmark = pl_name_benchmark(&listed->c, v->name,
                                             races_isas(listed, v) ? pl_isa_name(v->isa) : "");
    }
    listed->variants.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].lacks_avx512 && all[i].variant.isa == PL_ISA_AVX512)
            all[i].variant.isa = PL_ISA_AVX2;
        if (pl_passes_filters(filters, all[i].benchmark)) all[listed->variants.count++] = all[i];
    }
}

static size_t choose_baseline(const pl_case *c, const char *name) {
    const pl_variant *all = c->variants.items;
    for (size_t i = 0; name && i < c->variants.count; i++)
        if (!all[i].skipped && strcmp(all[i].name, name) == 0) return i;
    for (size_t i = 0; i < c->variants.count; i++) {
        bool is_broken = all[i].user_solver && all[i].user_solver->failure;
        if (!all[i].skipped && !is_broken) return i;
    }
    return c->variants.count - 1;
}

static void add_whole(const pl_planner *planner, const pl_listed_case *listed) {
    static const pl_solver reader = {.name = PL_FLOOR_NAME};
    const pl_versions *versions = &planner->plan->versions;
    pl_case c = listed->c;
    for (size_t version = 0; version < versions->count; version++)
        for (size_t i = 0; i < listed->variants.count; i++)
            if (listed->variants.items[i].variant.version == version)
                pl_push(&c.variants, listed->variants.items[i].variant);
    c.baseline = choose_baseline(&c, listed->baseline);

    /* A budget that a suite or the default gives is for a gate's two. */
    if (c.may_run_over) c.budget_seconds *= (double)versions->count / PL_SIDES;
    if (listed->has_floor)
        pl_push(&c.variants,
                ((pl_variant){
                    .name = reader.name, .floor = true, .solver = &reader, .isa = pl_isa_best()}));
    pl_push(&planner->plan->cases, c);
}

/* NULL if that side lacks the benchmark. */
static const pl_variant *on_side(const pl_listed_case *listed, const char *benchmark, size_t side) {
    for (size_t i = 0; i < listed->variants.count; i++) {
        const pl_listed_variant *v = &listed->variants.items[i];
        if (v->variant.version == side && strcmp(v->benchmark, benchmark) == 0) return &v->variant;
    }
    return NULL;
}

static void add_pair(pl_plan *plan, pl_case c, const char *benchmark, const pl_variant *base,
                     const pl_variant *new) {
    bool differ = base && (new != NULL) && new->other_instances;
    c.pair = c.title = benchmark;
    if (base) pl_push(&c.variants, *base);
    if (new) pl_push(&c.variants, *new);
    for (pl_variant *v = c.variants.items; v < c.variants.items + c.variants.count; v++) {
        v->other_instances &= differ;
        if (differ) v->unmeasured = PL_OTHER_INSTANCES;
        if (!new && !v->unmeasured) v->unmeasured = PL_ONLY_IN_BASE;
    }
    pl_push(&plan->cases, c);
}

/* The case's budget is shared among them. */
static void add_pairs(pl_plan *plan, const pl_listed_case *listed) {
    size_t first = plan->cases.count;
    for (size_t side = PL_SIDES; side-- > 0;) {
        for (size_t i = 0; i < listed->variants.count; i++) {
            const pl_listed_variant *v = &listed->variants.items[i];
            if (v->variant.version != side) continue;
            const pl_variant *base = on_side(listed, v->benchmark, PL_BASE),
                             *new = on_side(listed, v->benchmark, PL_NEW);
            if (side == PL_NEW || !new) add_pair(plan, listed->c, v->benchmark, base, new);
        }
    }
    for (size_t i = first; i < plan->cases.count; i++)
        plan->cases.items[i].budget_seconds /= (double)(plan->cases.count - first);
}

void pl_join_versions(const pl_planner *planner, pl_listed_case *listed) {
    if (listed->c.instances) name_and_filter_solvers(listed, &planner->request->filters);
    if (listed->variants.count == 0) return;
    if (listed->c.lineup == PL_PAIR)
        add_pairs(planner->plan, listed);
    else
        add_whole(planner, listed);
}
