/* Two Google Benchmark programs. One brief launch of each, in the other order than last time, is
 * one sample. */
#include <math.h>

#include "bench/gate/gbench_program.h"
#include "bench/system/machine.h"

/* A loop that the compiler removed takes no time, and a ratio needs some. */
static const double LEAST_NS = 0.01;

typedef struct {
    const char *name;
    size_t namesakes; /* before it */
} benchmark;

typedef struct {
    pl_contest contest;
    pl_gbench_program programs[PL_SIDES];
    PL_ARRAY(benchmark) benchmarks; /* one for each row */
} gbench;

static bool asks_for_real_time(const char *name) {
    return strstr(name, "/real_time") || strstr(name, "/manual_time");
}

/* CPU time leaves out what a neighbour takes, but also what the benchmark waits for. */
static void charge(const char *name, const pl_gbench_result results[PL_SIDES],
                   double ns[PL_SIDES]) {
    bool real = asks_for_real_time(name) || results[PL_BASE].waited || results[PL_NEW].waited;
    for (int side = 0; side < PL_SIDES; side++)
        ns[side] = fmax(LEAST_NS, real ? results[side].real_ns : results[side].cpu_ns);
}

static bool time_benchmark(pl_contest *contest, size_t index, pl_round round, pl_pairs *pairs,
                           pl_error *error) {
    gbench *g = (gbench *)contest;
    const benchmark *b = &g->benchmarks.items[index];
    pl_pair *row = &contest->comparison->rows.items[index];
    bool running = true;
    size_t waits = 0;
    double began = pl_now_seconds();
    for (size_t taken = 0; running && pl_round_goes_on(round, began, taken); taken++) {
        pl_gbench_result results[PL_SIDES] = {0};
        const char *failures[PL_SIDES] = {0}, *skips[PL_SIDES] = {0};
        for (size_t turn = 0; turn < PL_SIDES; turn++) {
            size_t side = (taken + turn) % PL_SIDES;
            if (side == PL_BASE && row->verdict == PL_ADDED) continue;
            if (!pl_gbench_launch(&g->programs[side], b->name, b->namesakes, &results[side], error))
                return false;
            if (*results[side].failure) failures[side] = results[side].failure;
            if (*results[side].skip) skips[side] = results[side].skip;
        }
        double ns[PL_SIDES];
        charge(b->name, results, ns);
        waits += results[PL_BASE].waited || results[PL_NEW].waited;
        running = pl_pair_ran(row, failures, skips);
        if (!skips[PL_NEW] && !pl_pairs_add(pairs, ns, error)) return false;
    }
    if (running && round.first && !asks_for_real_time(b->name) &&
        2 * waits > pairs->ns[PL_NEW].count)
        pl_pair_note(row, "it waits for something, so these are real times, not CPU times");
    return true;
}

static double budget_of(pl_contest *contest, size_t index) {
    (void)index;
    return ((gbench *)contest)->programs->launches.budget_seconds;
}

static void free_gbench(pl_contest *contest) {
    gbench *g = (gbench *)contest;
    for (int side = 0; side < PL_SIDES; side++) pl_gbench_close(&g->programs[side]);
    free(g->benchmarks.items);
    free(g);
}

static size_t occurrences(const pl_lines *names, size_t end, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < end; i++) count += strcmp(names->items[i], name) == 0;
    return count;
}

static bool add_rows(gbench *g, int side, pl_error *error) {
    const pl_lines *own = &g->programs[side].benchmarks, *others = &g->programs[!side].benchmarks;
    for (size_t i = 0; i < own->count; i++) {
        benchmark b = {own->items[i], occurrences(own, i, own->items[i])};
        bool shared = b.namesakes < occurrences(others, others->count, b.name);
        char name[PL_MESSAGE_BYTES - 8];
        snprintf(name, sizeof name, b.namesakes ? "%.2000s#%zu" : "%.2000s", b.name,
                 b.namesakes + 1);
        if ((shared && side == PL_BASE) || !pl_comparison_wants(g->contest.comparison, name))
            continue;
        if (!pl_comparison_add(g->contest.comparison, name, shared || side == PL_BASE,
                               side == PL_NEW, error) ||
            !pl_append(&g->benchmarks, b, error))
            return false;
    }
    return true;
}

bool pl_contest_of_gbench(pl_launches launches, pl_comparison *comparison, pl_contest **contest,
                          pl_error *error) {
    if (comparison->counted)
        return pl_fail(
            error, PL_BAD_INPUT,
            "--gbench cannot count instructions, as a program picks its own number of iterations; "
            "fix that number, and count the whole program with --command");
    gbench *g = malloc(sizeof *g);
    if (!g) return pl_fail_memory(error);
    *g = (gbench){.contest = {comparison, budget_of, time_benchmark, NULL, NULL, free_gbench}};
    *contest = &g->contest;
    snprintf(comparison->method, sizeof comparison->method,
             "The programs were launched in turn on one core, as they were built, so a change may "
             "be one of layout.");
    for (int side = 0; side < PL_SIDES; side++)
        if (!pl_gbench_open(&g->programs[side], comparison->labels[side], launches, error))
            return false;
    return add_rows(g, PL_NEW, error) && add_rows(g, PL_BASE, error);
}
