#include "bench/profile/profile.h"

#include <inttypes.h>
#include <math.h>

#include "bench/build/user_solver.h"
#include "bench/engines/worker/profiler.h"
#include "support/memory.h"

enum { DEEPEST = 512 };

/* The heap profiler keeps 32 frames, its own among them. The harness itself never goes so deep. */
enum { CUT_SHORT = 24 };

static bool add(pl_counts *counts, const char *name, uint64_t weight, pl_error *error) {
    return pl_append(counts, ((pl_count){name, weight}), error);
}

static int by_name(const void *left, const void *right) {
    const unsigned char *a = (const unsigned char *)((const pl_count *)left)->name;
    const unsigned char *b = (const unsigned char *)((const pl_count *)right)->name;
    for (; *a && *a == *b; a++) b++;
    return (*a == ';' ? 1 : *a) - (*b == ';' ? 1 : *b);
}

static void merge_namesakes(pl_counts *counts) {
    if (counts->count == 0) return;
    qsort(counts->items, counts->count, sizeof *counts->items, by_name);
    pl_count *kept = counts->items;
    for (const pl_count *next = kept + 1; next < counts->items + counts->count; next++) {
        if (strcmp(kept->name, next->name) == 0)
            kept->weight += next->weight;
        else
            *++kept = *next;
    }
    counts->count = (size_t)(kept + 1 - counts->items);
}

/* A stack's frames within the solve, innermost first. */
typedef struct {
    const pl_frame *frames[DEEPEST];
    size_t depth;
    const pl_frame *culprit;
} trace;

/* For the lines, an inlined helper from a header is charged to the line that uses it, and so is all
 * that a library does. The helper's own line would only repeat what the functions say. NULL if none
 * of the frames is the user's. */
static const pl_frame *culprit_in(const pl_frame *frames, size_t count) {
    while (count > 0 && frames[count - 1].foreign) count--;
    for (size_t i = 0; i < count; i++)
        if (strcmp(frames[i].file, frames[count - 1].file) == 0) return &frames[i];
    return NULL;
}

/* Returns whether the stack lies within a solve. */
static bool follow(const pl_stacks *stacks, const pl_stack *stack, const pl_symbols *symbols,
                   trace *t) {
    t->depth = 0;
    t->culprit = NULL;
    for (size_t i = 0; i < stack->depth; i++) {
        const pl_symbol *symbol = pl_symbol_at(symbols, stacks->addresses.items[stack->first + i]);
        const pl_frame *frames = symbols->frames.items + symbol->first;
        if (strcmp(frames[symbol->count - 1].function, PL_PROFILE_ANCHOR) == 0) return true;
        if (!t->culprit) t->culprit = culprit_in(frames, symbol->count);
        for (size_t j = 0; j < symbol->count && t->depth < DEEPEST; j++)
            if (!strstr(frames[j].file, PL_CALL_FILE) || t->depth == 0)
                t->frames[t->depth++] = &frames[j];
    }
    return false;
}

static bool add_trace(pl_profile *profile, const trace *t, const char *root, uint64_t weight,
                      pl_error *error) {
    pl_text_stream stack;
    FILE *out = pl_open_text(&stack);
    for (; *root; root++) fputc(*root == ';' ? '_' : *root, out);
    for (size_t i = t->depth; i-- > 0;) fprintf(out, ";%s", t->frames[i]->function);
    if (!add(&profile->stacks, pl_close_text(&stack), weight, error)) return false;
    for (size_t i = t->depth; i-- > 0;) {
        const char *function = t->frames[i]->function;
        bool recurs = false;
        for (size_t j = 0; j < i; j++) recurs |= strcmp(t->frames[j]->function, function) == 0;
        if (!recurs && !add(&profile->inclusive, function, weight, error)) return false;
    }
    profile->total += weight;
    if (t->depth == 0) return true;
    if (!add(&profile->own, t->frames[0]->function, weight, error)) return false;
    const pl_frame *c = t->culprit;
    if (!c) return true;
    return add(&profile->lines, pl_text("%s:%lu, in %s", c->file, c->line, c->function), weight,
               error);
}

bool pl_profile_fold(pl_profile *profile, const pl_stacks *stacks, const char *root,
                     pl_error *error) {
    pl_symbols symbols = {0};
    bool ok = pl_symbols_find(stacks, &symbols, error);
    for (size_t i = 0; ok && i < stacks->stacks.count; i++) {
        trace t;
        const pl_stack *stack = &stacks->stacks.items[i];
        /* Only solves are sampled, so a sample whose stack was cut short still counts. */
        if (follow(stacks, stack, &symbols, &t) || !profile->heap || profile->whole_program ||
            stack->depth >= CUT_SHORT || stack->depth == 0)
            ok = add_trace(profile, &t, root, stack->weight, error);
    }
    pl_symbols_free(&symbols);
    pl_counts *all[] = {&profile->stacks, &profile->own, &profile->inclusive, &profile->lines};
    for (size_t i = 0; i < PL_LENGTH(all); i++) merge_namesakes(all[i]);
    return ok;
}

void pl_profile_free(pl_profile *profile) {
    pl_counts *all[] = {&profile->stacks, &profile->own, &profile->inclusive, &profile->lines};
    for (size_t i = 0; i < PL_LENGTH(all); i++) free(all[i]->items);
}

static double share_under(const pl_profile *profile, const pl_counts *counts, const char *name,
                          size_t length) {
    uint64_t weight = 0;
    for (const pl_count *count = counts->items; count < counts->items + counts->count; count++)
        if (strncmp(count->name, name, length) == 0 && strchr(";", count->name[length]))
            weight += count->weight;
    return weight ? (double)weight / (double)profile->total : 0;
}

static double growth(const pl_profile *profile, const pl_counts *now, const pl_counts *before,
                     const char *name, size_t length) {
    return (share_under(profile, now, name, length) * profile->slowdown -
            share_under(profile->before, before, name, length)) /
           (profile->slowdown - 1);
}

double pl_share_of_slowdown(const pl_profile *profile, const char *stack, size_t length) {
    return growth(profile, &profile->stacks, &profile->before->stacks, stack, length);
}

static double variance_of(double share, uint64_t total) {
    return (share * (1 - share) + 1 / (double)total) / (double)total;
}

/* One whose share has clearly fallen is not the cause. It can seem so where part of a program's
 * work is not timed. */
void pl_find_slowed(const pl_profile *profile, pl_slowed found[PL_MOST_SLOWED]) {
    const pl_profile *before = profile->before;
    memset(found, 0, PL_MOST_SLOWED * sizeof *found);
    for (size_t i = 0; before->total > 0 && i < profile->own.count; i++) {
        const char *name = profile->own.items[i].name;
        double is = (double)profile->own.items[i].weight / (double)profile->total,
               was = share_under(before, &before->own, name, strlen(name)),
               error = sqrt(variance_of(is, profile->total) + variance_of(was, before->total)),
               grown = is * profile->slowdown - was;
        if (is < was - 3 * error) continue;
        pl_slowed next = {name, grown / (profile->slowdown - 1),
                          grown / (error * profile->slowdown)};
        for (size_t place = 0; place < PL_MOST_SLOWED; place++) {
            if (next.share <= found[place].share) continue;
            pl_slowed moved = found[place];
            found[place] = next;
            next = moved;
        }
    }
}

void pl_write_folded(const void *profile, FILE *out) {
    const pl_counts *stacks = &((const pl_profile *)profile)->stacks;
    for (size_t i = 0; i < stacks->count; i++)
        fprintf(out, "%s %" PRIu64 "\n", stacks->items[i].name, stacks->items[i].weight);
}
