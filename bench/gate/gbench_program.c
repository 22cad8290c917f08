#include "bench/gate/gbench_program.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/gate/gbench_json.h"
#include "bench/system/output.h"

#define FILTER "--benchmark_filter="

enum { LINE_BYTES = 1 << 14 };

typedef struct {
    pl_tool tool;
    pl_ending ending;
    long waits; /* how often it gave up the core of its own accord */
} launch;

static long waits_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_nvcsw;
}

/* A last flag overrides an earlier one, so the user's go between `defaults` and `musts`. */
static bool run(pl_gbench_program *p, const char *const *defaults, const char *const *musts,
                launch *l, pl_error *error) {
    size_t own = p->words.count;
    bool ok = true;
    for (; ok && *defaults; defaults++) ok = pl_append(&p->words, *defaults, error);
    for (size_t i = 0; ok && i < p->launches.flag_count; i++)
        ok = pl_append(&p->words, p->launches.flags[i], error);
    for (; ok && *musts; musts++) ok = pl_append(&p->words, *musts, error);
    ok = ok && pl_append(&p->words, NULL, error);
    l->tool.words = p->words.items;
    l->tool.timeout_seconds = p->launches.timeout_seconds;
    long before = waits_of_children();
    ok = ok && pl_watch_tool(&l->tool, &l->ending, error);
    l->waits = waits_of_children() - before;
    p->words.count = own;
    return ok;
}

static void free_lines(pl_lines *lines) {
    for (size_t i = 0; i < lines->count; i++) free(lines->items[i]);
    free(lines->items);
}

static bool has_line(const pl_lines *lines, const char *line) {
    for (size_t i = 0; i < lines->count; i++)
        if (strcmp(lines->items[i], line) == 0) return true;
    return false;
}

/* All that the program prints. `filter` may be NULL. */
static bool list(pl_gbench_program *p, const char *filter, pl_lines *lines, launch *l,
                 pl_error *error) {
    pl_scratch output = {0};
    bool ok = pl_scratch_open(&output, error);
    *l = (launch){.tool.out = output.descriptor};
    ok = ok &&
         run(p, (const char *[]){NULL},
             (const char *[]){"--benchmark_list_tests=true", "--benchmark_format=console",
                              "--benchmark_out=", filter, NULL},
             l, error) &&
         pl_scratch_rewind(&output, error);
    if (l->waits < p->idle_waits) p->idle_waits = l->waits;
    for (char line[LINE_BYTES]; ok && pl_next_line(output.stream, line, sizeof line);) {
        char *copy = pl_reserve(lines, 1, error) ? strdup(line) : NULL;
        if (copy) lines->items[lines->count++] = copy;
        ok = copy || pl_fail_memory(error);
    }
    pl_scratch_close(&output);
    return ok;
}

/* Drops the program's own talk: what it also prints when no benchmark matches, and what it does not
 * print again. Talk that lacks a line end runs into the next name. */
static void keep_names(pl_lines *lines, const pl_lines *talk, const pl_lines *again) {
    size_t kept = 0;
    const char *last = talk->count ? talk->items[talk->count - 1] : "";
    bool unended = !has_line(lines, last);
    for (size_t i = 0; i < lines->count; i++) {
        char *line = lines->items[i];
        bool glued = unended && *last && strncmp(line, last, strlen(last)) == 0;
        if (!*line || has_line(talk, line) || !(glued || has_line(again, line))) {
            free(line);
            continue;
        }
        if (glued) memmove(line, line + strlen(last), strlen(line) - strlen(last) + 1);
        unended &= !glued;
        lines->items[kept++] = line;
    }
    lines->count = kept;
}

static bool split(pl_gbench_program *p, const char *command, pl_error *error) {
    if (access(command, F_OK) == 0 && realpath(command, p->path))
        return pl_append(&p->words, p->path, error);
    if (wordexp(command, &p->split, WRDE_NOCMD) != 0 || p->split.we_wordc == 0)
        return pl_fail(error, PL_BAD_INPUT, "'%.1000s' is neither a file nor a plain command",
                       command);
    for (size_t i = 0; i < p->split.we_wordc; i++)
        if (!pl_append(&p->words, p->split.we_wordv[i], error)) return false;
    return true;
}

bool pl_gbench_open(pl_gbench_program *program, const char *command, pl_launches launches,
                    pl_error *error) {
    program->launches = launches;
    program->idle_waits = LONG_MAX;
    pl_lines talk = {0}, all = {0};
    launch l;
    bool ok = split(program, command, error) && list(program, FILTER "^$", &talk, &l, error) &&
              list(program, NULL, &program->benchmarks, &l, error) &&
              list(program, FILTER ".", &all, &l, error);
    keep_names(&program->benchmarks, &talk, &all);
    bool any = false;
    for (size_t i = 0; !any && i < all.count; i++) any = !has_line(&talk, all.items[i]);
    if (ok && l.tool.wait_status != 0)
        ok = pl_fail(error, PL_BAD_INPUT, "%.1000s does not list its benchmarks: it %s", command,
                     pl_tool_was_missing(&l.tool) ? "cannot be started" : l.ending.text);
    if (ok && !any)
        ok = pl_fail(error, PL_BAD_INPUT,
                     "%.1000s lists no benchmarks; is it a Google Benchmark program?", command);
    free_lines(&talk);
    free_lines(&all);
    return ok;
}

void pl_gbench_close(pl_gbench_program *program) {
    if (program->split.we_wordv) wordfree(&program->split);
    free(program->words.items);
    free_lines(&program->benchmarks);
}

/* The filter is a POSIX regular expression. */
static void filter_for(const char *name, char filter[2 * LINE_BYTES + 32]) {
    char *end = stpcpy(filter, FILTER "^");
    for (; *name; name++) {
        if (strchr(".[{()\\*+?|^$", *name)) *end++ = '\\';
        *end++ = *name;
    }
    stpcpy(end, "$");
}

bool pl_gbench_launch(pl_gbench_program *program, const char *name, size_t namesakes,
                      pl_gbench_result *result, pl_error *error) {
    pl_scratch json = {0};
    if (!pl_scratch_open(&json, error)) return false;
    char filter[2 * LINE_BYTES + 32], out[96];
    filter_for(name, filter);
    snprintf(out, sizeof out, "--benchmark_out=%s", json.path);
    *result = (pl_gbench_result){0};
    launch l = {0};
    /* A bare number of seconds is the one form that every version takes. */
    bool ok = run(program,
                  (const char *[]){"--benchmark_min_time=0.01", "--benchmark_repetitions=1", NULL},
                  (const char *[]){filter, out, "--benchmark_out_format=json", NULL}, &l, error) &&
              pl_read_gbench_json(json.stream, namesakes, result, error);
    bool matched = ftell(json.stream) > 0;
    pl_scratch_close(&json);
    if (!ok) return false;
    result->waited = l.waits > program->idle_waits;
    if (l.tool.wait_status != 0 && (!*result->failure || !WIFEXITED(l.tool.wait_status)))
        snprintf(result->failure, sizeof result->failure, "%s", l.ending.text);
    else if (!matched)
        snprintf(result->skip, sizeof result->skip,
                 "it was listed, but no benchmark has this name");
    else if (!*result->failure && !*result->skip && !(result->real_ns >= 0))
        snprintf(result->failure, sizeof result->failure, "reported no time");
    return true;
}
