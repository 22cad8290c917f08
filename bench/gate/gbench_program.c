#include "bench/gate/gbench_program.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/gate/gbench_json.h"
#include "bench/system/output.h"

#define FILTER "--benchmark_filter="

/* A launch that only computes gives the core up once or twice, as it starts and ends. */
enum { MOST_IDLE_WAITS = 6, LINE_BYTES = 1 << 14 };

/* A last flag overrides an earlier one, so the user's go between `defaults` and `musts`. */
static bool run(pl_gbench_program *p, const char *const *defaults, const char *const *musts,
                pl_tool *tool, pl_scratch *output, pl_error *error) {
    size_t own = p->words.count;
    bool ok = true;
    for (; ok && *defaults; defaults++) ok = pl_append(&p->words, *defaults, error);
    for (size_t i = 0; ok && i < p->launches.flag_count; i++)
        ok = pl_append(&p->words, p->launches.flags[i], error);
    for (; ok && *musts; musts++) ok = pl_append(&p->words, *musts, error);
    ok = ok && pl_append(&p->words, NULL, error);
    *tool = (pl_tool){.words = p->words.items, .timeout_seconds = p->launches.timeout_seconds};
    ok = ok && (output ? pl_read_tool(tool, output, error) : pl_run_tool(tool, error));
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

/* `filter` may be NULL. */
static bool list(pl_gbench_program *p, const char *filter, const pl_lines *noise, pl_lines *lines,
                 pl_tool *tool, pl_error *error) {
    pl_scratch output = {0};
    bool ok = run(p, (const char *[]){NULL},
                  (const char *[]){"--benchmark_list_tests=true", "--benchmark_format=console",
                                   "--benchmark_out=", filter, NULL},
                  tool, &output, error);
    for (char line[LINE_BYTES]; ok && pl_next_line(output.stream, line, sizeof line);) {
        if (!*line || has_line(noise, line)) continue;
        char *copy = pl_reserve(lines, 1, error) ? strdup(line) : NULL;
        if (copy) lines->items[lines->count++] = copy;
        ok = copy || pl_fail_memory(error);
    }
    pl_scratch_close(&output);
    return ok;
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
    /* What the program prints when no benchmark matches is its own talk, not a benchmark. */
    pl_lines noise = {0};
    pl_tool tool;
    bool ok = split(program, command, error) &&
              list(program, FILTER "^$", &(pl_lines){0}, &noise, &tool, error) &&
              list(program, NULL, &noise, &program->benchmarks, &tool, error);
    free_lines(&noise);
    if (!ok || tool.wait_status == 0) return ok;
    char end[96];
    pl_describe_tool_end(&tool, end, sizeof end);
    return pl_fail(error, PL_BAD_INPUT, "%.1000s does not list its benchmarks: it %s", command,
                   pl_tool_was_missing(&tool) ? "cannot be started" : end);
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

static long waits_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_nvcsw;
}

bool pl_gbench_launch(pl_gbench_program *program, const char *name, size_t namesakes,
                      pl_gbench_result *result, pl_error *error) {
    pl_scratch json = {0};
    if (!pl_scratch_open(&json, error)) return false;
    char filter[2 * LINE_BYTES + 32], out[96];
    filter_for(name, filter);
    snprintf(out, sizeof out, "--benchmark_out=%s", json.path);
    *result = (pl_gbench_result){0};
    pl_tool tool;
    long waits = waits_of_children();
    /* A bare number of seconds is the one form that every version takes. */
    bool ok = run(program,
                  (const char *[]){"--benchmark_min_time=0.01", "--benchmark_repetitions=1", NULL},
                  (const char *[]){filter, out, "--benchmark_out_format=json", NULL}, &tool, NULL,
                  error) &&
              pl_read_gbench_json(json.stream, namesakes, result, error);
    pl_scratch_close(&json);
    if (!ok) return false;
    result->waited =
        waits_of_children() - waits > MOST_IDLE_WAITS || result->cpu_ns < result->real_ns / 5;
    if (tool.wait_status != 0 && (!*result->failure || !WIFEXITED(tool.wait_status)))
        pl_describe_tool_end(&tool, result->failure, sizeof result->failure);
    else if (!*result->failure && !*result->skip && !(result->real_ns >= 0))
        snprintf(result->failure, sizeof result->failure, "reported no time");
    return true;
}
