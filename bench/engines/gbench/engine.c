/* Benchmarks in someone's Google Benchmark program. A batch is one launch for one benchmark. */
#include <math.h>
#include <sys/personality.h>

#include "bench/engines/gbench/counts.h"
#include "bench/engines/gbench/json.h"
#include "bench/engines/gbench/program.h"
#include "bench/engines/programs.h"
#include "bench/system/machine.h"
#include "bench/system/scratch.h"
#include "bench/system/text.h"

/* A loop that the compiler removed takes no time, and a ratio needs some. */
static const double LEAST_NS = 0.01;

static const double SHORTEST_SECONDS = 0.002, PROFILED_SECONDS = 0.12, MOST_PROFILED_SECONDS = 1;

/* A launch that is timed for less of its life than this pauses the clock, or is slow to start. */
static const double LEAST_TIMED_SHARE = 0.05;

typedef struct {
    pl_setups setups;
    pl_scratch json;
    struct {
        double timed_share;      /* of its first launch */
        double profiled_seconds; /* to ask for; 0 until it is known */
        bool divides_by_threads; /* as far as its launches have shown */
    } of[];
} launches;

static bool open_launches(pl_measurement *m, pl_error *error) {
    launches *s = pl_keep_zeros(1, sizeof *s + m->c->variants.count * sizeof *s->of);
    m->state = s;
    return pl_scratch_open(&s->json, error) && pl_set_up(m, &s->setups, error);
}

static void close_launches(pl_measurement *m) {
    launches *s = m->state;
    pl_clean_up(m, &s->setups);
    pl_scratch_close(&s->json);
}

/* The filter is a POSIX regular expression. */
static const char *filter_for(const char *name) {
    return pl_text("--benchmark_filter=^%s$", pl_escaped(name, ".[{()\\*+?|^$", '\\'));
}

/* What one launch is asked for. */
typedef struct {
    double seconds;
    enum { FIRST, TIMED, PROFILED, COUNTED } purpose;
    uint32_t round;
} order;

/* From 1.9.3 the library starts its program again without address randomisation, unless that is
 * off already. A profiler's timer would outlast that start, and kill the program. */
static void fix_addresses(void *unused) {
    (void)unused;
    personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
}

static bool sets_its_iterations(const pl_program *p) {
    return strstr(p->benchmark, "/iterations:");
}

/* What a variable says, a flag of the user's overrides. A bare number of seconds is the one form
 * that every version takes.
 *
 * The library reports the first trial that is long enough, even one of a single cold iteration,
 * unless it is told to warm up. A benchmark with a set number of iterations means them to be cold.
 *
 * Without address randomisation a stack lies where the environment ends, and the same in every
 * launch. The padding moves it from round to round. */
static const char *const *environment_for(const pl_program *p, order o) {
    enum { PADDING_STEP = 272, PAGE = 4096 };
    return pl_join_words(
        pl_gbench_environment,
        PL_WORDS(pl_text("BENCHMARK_MIN_TIME=%.6f", fmax(o.seconds, SHORTEST_SECONDS)),
                 pl_text("BENCHMARK_MIN_WARMUP_TIME=%s", sets_its_iterations(p) ? "0" : "0.0005"),
                 pl_text("PUZZLELAB_PADDING=%*s", (int)(o.round * PADDING_STEP % PAGE), "")));
}

static pl_tool tool_for(const pl_measurement *m, const pl_program *p, const char *out, order o) {
    bool weighed = o.purpose == FIRST || (o.purpose == TIMED && m->metric == PL_MEMORY_METRIC);
    const char *const *flags =
        PL_WORDS(filter_for(p->benchmark), pl_text("--benchmark_out=%s", out),
                 "--benchmark_out_format=json", o.purpose == COUNTED ? PL_LOG_ITERATIONS : NULL);
    return (pl_tool){.words = pl_join_words(p->words, flags),
                     .environment = environment_for(p, o),
                     .enter = o.purpose == PROFILED ? fix_addresses : NULL,
                     .start = weighed ? PL_BY_LAUNCHER : PL_DIRECTLY};
}

/* The library prints it as it starts, so it would pass for a crash's last words. */
static void drop_opening_warning(char *said) {
    char *warning = strstr(said, "***WARNING*** Library was built as DEBUG");
    const char *end = warning ? strchr(warning, '\n') : NULL;
    if (end && !end[1]) *said = '\0';
}

/* The result's counters go to the result. */
static bool launch(pl_measurement *m, size_t variant, order o, pl_limits limits, pl_ending *ending,
                   pl_gbench_result *reported, pl_error *error) {
    launches *s = m->state;
    const pl_program *p = pl_program_of(m, variant);
    pl_result *result = &m->results[variant];
    pl_scratch_clear(&s->json);
    pl_tool tool = tool_for(m, p, s->json.path, o);
    if (!pl_launch(m, variant, &tool, limits, error)) return false;
    *reported = pl_read_gbench_json(s->json.path, p->namesakes, &s->of[variant].divides_by_threads);
    /* So many would have filled the launch. */
    if (reported->has_only_aggregates)
        reported->iterations =
            ceil(1e9 * fmax(o.seconds, SHORTEST_SECONDS) / fmax(reported->real_ns, LEAST_NS));
    *ending = tool.ending;
    json_decref(result->counters);
    result->counters = reported->counters;
    if (!result->label) result->label = pl_json_text(reported->label);
    if (strstr(ending->tails[0], "Failed to match any benchmarks") && pl_is_running(m, variant))
        pl_status_set(&result->status, PL_SKIPPED, PL_NO_INSTANCE,
                      "it was listed, but no benchmark has this name");
    drop_opening_warning(tool.ending.tails[0]);
    if (!pl_check_ending(m, variant, &tool)) return true;
    if (*reported->failure || *reported->skip)
        pl_status_set(&result->status, *reported->failure ? PL_ERROR : PL_SKIPPED, PL_NO_INSTANCE,
                      "%s", *reported->failure ? reported->failure : reported->skip);
    return true;
}

static bool asks_for_real_time(const pl_program *p) {
    return strstr(p->benchmark, "/real_time") || strstr(p->benchmark, "/manual_time");
}

/* CPU time leaves out what a neighbour takes, but also what the benchmark waits for, and what its
 * other threads do on the same core. With several threads it is their sum. */
static bool needs_real_time(const pl_program *p, const pl_ending *ending,
                            const pl_gbench_result *reported) {
    return ending->waits > p->idle_waits || reported->cpu_ns > reported->real_ns ||
           (reported->real_ns > 1.5 * reported->cpu_ns &&
            ending->cpu_seconds > 0.9 * ending->seconds);
}

static bool check(pl_measurement *m, size_t variant, pl_error *error) {
    const pl_program *p = pl_program_of(m, variant);
    pl_result *result = &m->results[variant];
    pl_ending ending;
    pl_gbench_result reported;
    double began = pl_now_seconds();
    if (!launch(m, variant, (order){SHORTEST_SECONDS, FIRST, 0}, m->limits, &ending, &reported,
                error))
        return false;
    result->pass_seconds = pl_now_seconds() - began;
    ((launches *)m->state)->of[variant].timed_share =
        fmax(reported.real_ns * reported.iterations / 1e9, SHORTEST_SECONDS) / result->pass_seconds;
    result->memory_bytes = (double)ending.peak_bytes;
    /* One core can be far slower than the next for seconds, so the sides are best kept on one. */
    result->several_cores = pl_had_help(&ending) || p->prepare || p->is_named_by_cores;
    /* These two settle how long it runs, whatever it is asked. */
    result->may_age = !strstr(p->benchmark, "/min_time:") && !sets_its_iterations(p);
    if (!asks_for_real_time(p) && ending.waits > p->idle_waits &&
        reported.real_ns > 1.05 * reported.cpu_ns)
        result->caution = PL_WAITS;
    return true;
}

/* So that a counter which changed can be told from one that is never the same twice. */
static void widen_counter_ranges(pl_result *result) {
    if (!result->counter_ranges) result->counter_ranges = json_object();
    const char *name;
    json_t *counter;
    json_object_foreach(result->counters, name, counter) {
        double value = json_number_value(counter), least = value, greatest = value;
        json_unpack(json_object_get(result->counter_ranges, name), "[ff]", &least, &greatest);
        json_object_set_new(result->counter_ranges, name,
                            json_pack("[ff]", fmin(least, value), fmax(greatest, value)));
    }
}

static bool run(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    const pl_program *p = pl_program_of(m, batch->variant);
    pl_ending ending;
    pl_gbench_result reported;
    double share = ((launches *)m->state)->of[batch->variant].timed_share,
           asked = share < LEAST_TIMED_SHARE ? seconds * share : seconds;
    /* Pauses stretch a launch by as much as it is asked for. If that does not happen, it was the
     * start. */
    for (;; asked = fmin(seconds, 10 * asked)) {
        order o = {asked, TIMED, batch->round};
        if (!launch(m, batch->variant, o, m->limits, &ending, &reported, error)) return false;
        if (!pl_is_running(m, batch->variant)) return true;
        if (asked >= seconds || seconds < 10 * SHORTEST_SECONDS ||
            ending.seconds > m->results[batch->variant].pass_seconds + seconds / 2)
            break;
    }
    batch->passes = (uint32_t)fmin(fmax(reported.iterations, 1), UINT32_MAX);
    batch->real_ns = (uint64_t)fmax(1, round(fmax(reported.real_ns, LEAST_NS) * batch->passes));
    batch->cpu_ns = (uint64_t)fmax(1, round(fmax(reported.cpu_ns, LEAST_NS) * batch->passes));
    batch->time_ns = asks_for_real_time(p) || needs_real_time(p, &ending, &reported)
                         ? batch->real_ns
                         : batch->cpu_ns;
    m->results[batch->variant].counted_ns = (double)batch->time_ns / batch->passes;
    widen_counter_ranges(&m->results[batch->variant]);
    batch->memory_bytes = m->metric == PL_MEMORY_METRIC ? ending.peak_bytes : 0;
    return true;
}

/* The program picks its own number of iterations, and they need not be alike. So it is counted at
 * two lengths, and what they differ by is the doubt. */
static bool count_loop(pl_measurement *m, size_t variant, const pl_wrapper *wrapper,
                       pl_error *error) {
    static const double seconds[] = {0.05, 0.2};
    pl_result *result = &m->results[variant];
    pl_limits limits = wrapper->limits;
    limits.launcher = pl_join_words(limits.launcher, pl_gbench_counter_flags);
    json_t *counters = json_incref(result->counters);
    pl_call_count *count = wrapper->count;
    size_t first = wrapper->warm_passes > 0 ? PL_LENGTH(seconds) - 1 : 0;
    bool ok = true;
    for (size_t i = first; i < PL_LENGTH(seconds) && pl_is_running(m, variant); i++) {
        pl_ending ending;
        pl_gbench_result reported = {.iterations = 1};
        ok = launch(m, variant, (order){seconds[i], COUNTED, 0}, limits, &ending, &reported, error);
        if (!ok) break;
        double before = count->mean.of[PL_INSTRUCTIONS];
        count->mean = pl_take_loop_counts(wrapper->path, &reported, ending.tails[0]);
        if (i > first) count->instructions_doubt = fabs(count->mean.of[PL_INSTRUCTIONS] - before);
    }
    /* The rates under callgrind are not the benchmark's. */
    json_decref(result->counters);
    result->counters = counters;
    return ok;
}

/* A profile takes in the program's start, so the benchmark must outlast that, unless its pauses
 * grow with it. */
static bool find_length_to_profile(pl_measurement *m, size_t variant, double *seconds,
                                   pl_error *error) {
    pl_ending ending;
    pl_gbench_result reported;
    double *share = &m->results[variant].timed_share;
    for (*seconds = 4 * SHORTEST_SECONDS;; *seconds *= 4) {
        order o = {*seconds, TIMED, 0};
        if (!launch(m, variant, o, m->limits, &ending, &reported, error)) return false;
        /* The trials before the last are the same work, and take about as long again. */
        *share = fmin(1, 1.5 * reported.real_ns * reported.iterations / 1e9 / ending.seconds);
        if (!pl_is_running(m, variant) || *seconds > MOST_PROFILED_SECONDS ||
            ending.seconds > (*share > 0.8 ? PROFILED_SECONDS : MOST_PROFILED_SECONDS))
            return true;
    }
}

static bool wrap(pl_measurement *m, size_t variant, const pl_wrapper *wrapper, pl_error *error) {
    double *seconds = &((launches *)m->state)->of[variant].profiled_seconds;
    if (wrapper->kind == PL_CPU_PROFILER && *seconds == 0 &&
        !find_length_to_profile(m, variant, seconds, error))
        return false;
    if (wrapper->kind == PL_COUNTER) return count_loop(m, variant, wrapper, error);
    pl_gbench_result reported;
    return launch(m, variant, (order){*seconds, PROFILED, 0}, pl_wrap_program(wrapper),
                  wrapper->ending, &reported, error);
}

const pl_engine pl_gbench_engine = {.metric = "time",
                                    .noun = "variant",
                                    .batch = PL_BATCH_OF_ANY_LENGTH,
                                    .clock = &pl_real_clock,
                                    .open = open_launches,
                                    .check = check,
                                    .begin_round = pl_move_programs,
                                    .run = run,
                                    .wrap = wrap,
                                    .close = close_launches};
