#include "bench/engines/gbench/program.h"

#include <limits.h>

#include "bench/system/machine.h"
#include "bench/system/output.h"
#include "bench/system/places.h"
#include "bench/system/scratch.h"

const char *const pl_gbench_environment[] = {"BENCHMARK_LIST_TESTS=false",
                                             "BENCHMARK_DRY_RUN=false",
                                             "BENCHMARK_FILTER=.",
                                             "BENCHMARK_REPETITIONS=1",
                                             "BENCHMARK_ENABLE_RANDOM_INTERLEAVING=false",
                                             "BENCHMARK_MIN_WARMUP_TIME",
                                             "BENCHMARK_PERF_COUNTERS",
                                             "BENCHMARK_REPORT_AGGREGATES_ONLY",
                                             "BENCHMARK_TIME_UNIT",
                                             NULL};

enum { MOST_LINES = 100000 };

typedef struct {
    const char *const *words;
    const char *folder, *label;
    double timeout_seconds;
    long idle_waits;
    bool on_one_core;
} lister;

/* All that the program prints. Start from all zeros. */
typedef struct {
    pl_texts all;
    json_t *places;
} lines;

static bool has_line(const lines *l, const char *line) {
    return pl_place_of(l->places, line) != PL_NOWHERE;
}

static bool read_lines(lister *l, FILE *output, lines *found, pl_error *error) {
    found->places = json_object();
    for (const char *line; (line = pl_next_line(output));) {
        if (found->all.count == MOST_LINES)
            return pl_fail(error, PL_BAD_INPUT, "%s lists over %d lines", l->label, MOST_LINES);
        pl_set_place(found->places, line, found->all.count);
        pl_push(&found->all, line);
    }
    return true;
}

static void keep_to_one_core(void *unused) {
    (void)unused;
    pl_pin_to_core(sched_getcpu());
}

/* `filter` may be NULL. Matching nothing is a failure in some versions, so only `all` must end
 * well. */
static bool list(lister *l, const char *filter, bool all, lines *found, pl_error *error) {
    pl_scratch output = {0};
    pl_tool tool = {.words = pl_join_words(l->words, PL_WORDS("--benchmark_list_tests=true",
                                                              "--benchmark_format=console",
                                                              "--benchmark_out=", filter)),
                    .watched = true,
                    .folder = l->folder,
                    .timeout_seconds = l->timeout_seconds,
                    .environment = pl_gbench_environment,
                    .enter = l->on_one_core ? keep_to_one_core : NULL};
    bool ok = pl_read_tool(&tool, &output, error);
    if (ok && (tool.ending.breach || (all && tool.ending.wait_status != 0)))
        ok = pl_fail(error, PL_BAD_INPUT, "%s does not list its benchmarks: it %s", l->label,
                     pl_tool_was_missing(&tool) ? "cannot be started" : pl_describe_end(&tool));
    if (tool.ending.waits < l->idle_waits) l->idle_waits = tool.ending.waits;
    ok = ok && read_lines(l, output.stream, found, error);
    pl_scratch_close(&output);
    return ok;
}

/* Drops the program's own talk: what it also prints when no benchmark matches, and what it does not
 * print again. Talk that lacks a line end runs into the next name. */
static void keep_names(const lines *chosen, const lines *talk, const lines *again,
                       const lines *pinned, pl_gbench_listing *listing) {
    const char *last = talk->all.count ? talk->all.items[talk->all.count - 1] : "";
    bool unended = *last && !has_line(chosen, last);
    for (size_t i = 0; i < chosen->all.count; i++) {
        const char *line = chosen->all.items[i];
        bool glued = unended && strncmp(line, last, strlen(last)) == 0;
        if (!*line || has_line(talk, line) || !(glued || has_line(again, line))) continue;
        unended &= !glued;
        pl_push(&listing->names, line + glued * strlen(last));
        if (!has_line(pinned, line)) pl_push(&listing->named_by_cores, line + glued * strlen(last));
    }
}

bool pl_list_benchmarks(const char *const *words, const char *folder, const char *label,
                        double timeout_seconds, pl_gbench_listing *listing, pl_error *error) {
    enum { ALL, TALK, CHOSEN, PINNED, LISTS };
    lister l = {words, folder, label, timeout_seconds, LONG_MAX, false};
    lines found[LISTS] = {0};
    bool ok = list(&l, "--benchmark_filter=.", true, &found[ALL], error) &&
              list(&l, "--benchmark_filter=^$", false, &found[TALK], error) &&
              list(&l, NULL, false, &found[CHOSEN], error);
    l.on_one_core = true;
    ok = ok && list(&l, NULL, false, &found[PINNED], error);
    if (ok) keep_names(&found[CHOSEN], &found[TALK], &found[ALL], &found[PINNED], listing);
    bool any = false;
    for (size_t i = 0; ok && i < found[ALL].all.count; i++)
        any |= !has_line(&found[TALK], found[ALL].all.items[i]);
    listing->idle_waits = l.idle_waits;
    for (int i = 0; i < LISTS; i++) json_decref(found[i].places);
    return ok &&
           (any || pl_fail_as(error, PL_BAD_INPUT, PL_WRONG_PROGRAM,
                              "%s lists no benchmarks; is it a Google Benchmark program?", label));
}

const char *pl_size_in_benchmark(const char *name) {
    for (const char *slash = name; (slash = strchr(slash, '/'));) {
        size_t digits = strspn(++slash, "0123456789");
        if (digits > 0 && digits < 16 && strchr("/", slash[digits]))
            return pl_text("%.*s", (int)digits, slash);
    }
    return "";
}
