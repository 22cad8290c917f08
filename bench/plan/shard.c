#include "bench/plan/shard.h"

#include "bench/plan/cost.h"
#include "support/number.h"

bool pl_parse_shard(const char *text, pl_shard *shard, pl_error *error) {
    if (!text) return true;
    const char *slash = strchr(text, '/');
    if (!slash)
        return pl_fail(error, PL_BAD_INPUT, "--shard takes I/N, such as 2/5, not '%.80s'", text);
    const char *before = pl_text("%.*s", (int)(slash - text), text);
    uint64_t index, count;
    if (!pl_parse_whole("the N of --shard I/N", slash + 1, 1, PL_MOST_SHARDS, &count, error) ||
        !pl_parse_whole("the I of --shard I/N", before, 1, count, &index, error))
        return false;
    shard->index = (uint32_t)index;
    shard->count = (uint32_t)count;
    return true;
}

typedef struct {
    uint64_t cost;
    size_t place;
} weighed_case;

static int dearest_first(const void *left, const void *right) {
    const weighed_case *a = left, *b = right;
    if (a->cost != b->cost) return a->cost > b->cost ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static size_t lightest_of(const uint64_t *loads, size_t count) {
    size_t lightest = 0;
    for (size_t i = 1; i < count; i++)
        if (loads[i] < loads[lightest]) lightest = i;
    return lightest;
}

/* Longest processing time first: each case, dearest first, goes to the lightest shard. */
void pl_deal_shard(const pl_plan *plan, pl_shard *shard) {
    size_t cases = plan->cases.count;
    size_t shards = shard->count ? shard->count : 1, own = shard->count ? shard->index - 1 : 0;
    weighed_case *weighed = pl_keep_zeros(cases, sizeof *weighed);
    for (size_t i = 0; i < cases; i++)
        weighed[i] = (weighed_case){pl_case_microseconds(&plan->cases.items[i]), i};
    qsort(weighed, cases, sizeof *weighed, dearest_first);

    uint64_t *loads = pl_keep_zeros(shards, sizeof *loads);
    size_t *takers = pl_keep_zeros(cases, sizeof *takers);
    for (size_t i = 0; i < cases; i++) {
        size_t taker = lightest_of(loads, shards);
        loads[taker] += weighed[i].cost;
        takers[weighed[i].place] = taker;
    }
    for (size_t place = 0; place < cases; place++)
        if (takers[place] == own) pl_push(&shard->cases, place);
}
