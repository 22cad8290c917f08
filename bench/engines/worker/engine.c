/* Solvers, each in a worker of its own. Google Benchmark times a batch, and every answer is
 * checked.
 */
#include <math.h>
#include <signal.h>

#include "bench/engines/worker/check.h"
#include "bench/engines/worker/profiler.h"
#include "bench/engines/worker/reference.h"
#include "bench/system/files.h"
#include "bench/system/machine.h"
#include "bench/system/shell.h"

/* Short, so that the solvers meet the same machine, yet long beside the cost of a switch. */
#define BATCH_SECONDS 1.5e-3

/* A pass that is longer warms itself up, and is too dear to repeat for its length alone. */
static const double LONG_PASS_SECONDS = 20e-3;

/* Caches and branch predictors make a second meeting with an instance quicker too, but by less. */
static const double MOST_FROM_WARMTH = 2, MOST_FROM_A_COLD_START = 20;

enum { TRIES = 3 };

/* Starting workers is a round's main cost, so a solution's layouts, which are libraries, share one.
 */
static bool shares_a_worker(const pl_measurement *m, size_t variant) {
    const pl_layout *layouts = m->c->variants.items[variant].layouts;
    return layouts && !layouts->program;
}

/* The state is a process for each variant and each layout of a set. */
static pl_process *process_of(const pl_measurement *m, size_t variant, size_t layout) {
    return (pl_process *)m->state + variant * PL_LAYOUTS_IN_SET +
           (shares_a_worker(m, variant) ? 0 : layout % PL_LAYOUTS_IN_SET);
}

static bool open_workers(pl_measurement *m, pl_error *error) {
    m->state = pl_keep_zeros(m->c->variants.count * PL_LAYOUTS_IN_SET, sizeof(pl_process));
    return pl_prepare_instances(m->c->instances, error);
}

static void stop(pl_measurement *m, size_t variant) {
    for (size_t i = 0; i < PL_LAYOUTS_IN_SET; i++) pl_process_stop(process_of(m, variant, i));
}

static void close_workers(pl_measurement *m) {
    for (size_t i = 0; i < m->c->variants.count; i++) stop(m, i);
}

static pl_variant in_layout(const pl_measurement *m, size_t variant, size_t layout) {
    pl_variant own = m->c->variants.items[variant];
    if (own.layouts) {
        own.user_solver = own.layouts[layout].user_solver;
        own.program = own.layouts[layout].program;
        own.layouts = own.program ? NULL : own.layouts + layout - layout % PL_LAYOUTS_IN_SET;
    }
    return own;
}

static bool start(pl_measurement *m, size_t variant, size_t layout, pl_error *error) {
    pl_process *process = process_of(m, variant, layout);
    pl_variant own = in_layout(m, variant, layout);
    if (process->tool.id) return true;
    bool ok = pl_process_start(process, &m->c->instances->pool, &own, m->limits, error);
    m->results[variant].status = process->status;
    return ok;
}

/* Wall time, unless another process had the core for part of it. A solver that sleeps still pays,
 * and so does one whose other threads had it. */
static uint64_t charged_ns(const pl_reply *reply) {
    bool robbed = !reply->slept && reply->cpu_ns > 0 && reply->cpu_ns < reply->real_ns;
    return robbed ? reply->cpu_ns : reply->real_ns;
}

/* Threads that spin between calls would take the cores from whoever's turn it is. */
static void signal_threads(const pl_result *result, const pl_process *process, int signal_number) {
    if (result->several_cores && process->tool.id) kill(process->tool.id, signal_number);
}

static bool run(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    (void)seconds;
    pl_result *result = &m->results[batch->variant];
    pl_process *process = process_of(m, batch->variant, batch->layout);
    pl_reply reply;
    signal_threads(result, process, SIGCONT);
    if (shares_a_worker(m, batch->variant)) process->library = batch->layout % PL_LAYOUTS_IN_SET;
    bool ok = true;
    if (m->metric == PL_MEMORY_METRIC && !process->used && !process->variant.floor) {
        ok = pl_check_answers(process, m->c->instances, PL_ANSWER, &reply, error);
        process->peak_bytes = reply.memory_bytes;
    }
    ok = ok &&
         pl_process_ask(process, (pl_request){PL_TIME, batch->first, batch->count, batch->passes},
                        &reply, error);
    signal_threads(result, process, SIGSTOP);
    result->status = process->status;
    if (!ok) return false;
    batch->real_ns = reply.real_ns ? reply.real_ns : 1;
    batch->cpu_ns = reply.cpu_ns;
    batch->time_ns = reply.real_ns ? charged_ns(&reply) : 1;
    batch->memory_bytes = process->peak_bytes;
    return true;
}

/* Gives its wall time, since making arguments or a graph takes up a batch too. */
static bool try_batch(pl_measurement *m, pl_sample *batch, double *seconds, pl_error *error) {
    double began = pl_now_seconds();
    bool ok = !pl_is_running(m, batch->variant) || run(m, batch, 0, error);
    *seconds = pl_now_seconds() - began;
    return ok;
}

/* The checking pass was cold and counted states, so a short one is timed again. */
static bool time_a_pass(pl_measurement *m, size_t variant, pl_error *error) {
    double *pass = &m->results[variant].pass_seconds, seconds;
    for (int i = 0; i < TRIES && *pass < LONG_PASS_SECONDS && (i == 0 || *pass < BATCH_SECONDS);
         i++) {
        pl_sample batch = {.variant = (uint32_t)variant,
                           .count = m->c->instances->count,
                           .passes = (uint32_t)fmax(1, BATCH_SECONDS / fmax(*pass, 1e-8))};
        if (!try_batch(m, &batch, &seconds, error)) return false;
        *pass = fmin(fmax(*pass, 1e-8), seconds / batch.passes);
    }
    return true;
}

static bool ask_whether_it_recalls(pl_measurement *m, size_t variant, bool *recalls,
                                   pl_error *error) {
    pl_reply reply = {0};
    stop(m, variant);
    bool ok = !pl_is_running(m, variant) ||
              (start(m, variant, 0, error) &&
               pl_process_ask(process_of(m, variant, 0), (pl_request){PL_RECALL, 0, 1, 1}, &reply,
                              error));
    *recalls = reply.states == 1;
    return ok;
}

/* In a new worker that is warm from other instances, one slice is timed twice. Noise does not tell
 * the same story in every try. */
static bool find_whether_it_remembers(pl_measurement *m, size_t variant, pl_error *error) {
    pl_result *result = &m->results[variant];
    uint32_t all = m->c->instances->count,
             count = (uint32_t)fmax(1, fmin(all / 2.0, all * BATCH_SECONDS / result->pass_seconds));
    const pl_user_solver *own = m->c->variants.items[variant].user_solver;
    bool warmed = all > 1, ok = true, remembers = true,
         /* A cold start hides a short call's time, but an interpreter can count what it runs. */
        counted = !warmed && result->pass_seconds < LONG_PASS_SECONDS && own && own->language &&
                  own->language->adapter;
    if (counted) ok = ask_whether_it_recalls(m, variant, &remembers, error);
    for (int i = 0; i < TRIES && ok && remembers && !counted; i++) {
        pl_sample other = {(uint32_t)variant, .count = count, .passes = 1}, first = other;
        first.first = all - count;
        pl_sample second = first;
        double unused;
        stop(m, variant);
        ok = !pl_is_running(m, variant) ||
             (start(m, variant, 0, error) && (!warmed || try_batch(m, &other, &unused, error)) &&
              try_batch(m, &first, &unused, error) && try_batch(m, &second, &unused, error));
        remembers =
            pl_is_running(m, variant) &&
            (double)first.time_ns >
                (double)second.time_ns * (warmed ? MOST_FROM_WARMTH : MOST_FROM_A_COLD_START);
    }
    result->remembers_answers = remembers;
    if (remembers) result->caution = PL_REMEMBERS_ANSWERS;
    return ok;
}

static bool check(pl_measurement *m, size_t variant, pl_error *error) {
    const pl_instances *in = m->c->instances;
    pl_result *result = &m->results[variant];
    pl_process *process = process_of(m, variant, 0);
    pl_variant own = in_layout(m, variant, 0);
    pl_reply total = {.states = PL_STATES_UNKNOWN};
    /* The floor has no answers, so its first pass is only timed. */
    bool ok =
        pl_start_for_whole_pool(process, in, &own, m->limits, error) &&
        (own.floor ? pl_process_ask(process, (pl_request){PL_TIME, 0, in->count, 1}, &total, error)
                   : pl_check_answers(process, in, PL_ANSWER, &total, error));
    result->status = process->status;
    result->checked = pl_is_checked(in, &own);
    result->memory_bytes = (double)total.memory_bytes;
    result->workspace_bytes = (double)process->workspace_bytes;
    result->states = total.states == PL_STATES_UNKNOWN ? NAN : (double)total.states / in->count;
    result->pass_seconds = fmax((double)total.real_ns / 1e9, 1e-8);
    result->several_cores = process->tool.id && pl_has_used_threads(process->tool.id);
    /* This build's own solvers have no globals. */
    result->keeps_state = own.user_solver || own.program;
    double first_pass = result->pass_seconds;
    ok = ok && time_a_pass(m, variant, error);
    /* A short pass that did not get much quicker has cleared it. */
    if (ok && result->keeps_state &&
        (first_pass >= LONG_PASS_SECONDS || result->pass_seconds * 1.25 < first_pass ||
         first_pass < BATCH_SECONDS)) {
        double later_pass = result->pass_seconds;
        result->pass_seconds = first_pass;
        ok = find_whether_it_remembers(m, variant, error);
        if (!result->remembers_answers) result->pass_seconds = later_pass;
    }
    stop(m, variant);
    return ok;
}

/* Other threads count from their start. The first counts within the timed batch, and not wherever
 * the clock would be stopped. */
static const char *const COUNTED_PARTS[] = {"--main-stacksize=268435456",
                                            "--toggle-collect=main",
                                            "--toggle-collect=exit",
                                            "--toggle-collect=pl_run_block",
                                            "--toggle-collect=pl_gb_keep_running",
                                            "--toggle-collect=pl_gb_pause",
                                            "--toggle-collect=pl_gb_resume",
                                            "--toggle-collect=pl_subject_prepare",
                                            "--toggle-collect=pl_subject_release",
                                            "--toggle-collect=pl_warm_heap",
                                            "--collect-atstart=yes",
                                            "--zero-before=main",
                                            NULL};

static bool wrap(pl_measurement *m, size_t variant, const pl_wrapper *wrapper, pl_error *error) {
    const pl_instances *in = m->c->instances;
    pl_process *process = process_of(m, variant, 0);
    pl_variant own = in_layout(m, variant, 0);
    if (own.user_solver && own.user_solver->language && own.user_solver->language->adapter) {
        pl_status_set(&m->results[variant].status, PL_SKIPPED, PL_NO_INSTANCE,
                      "only compiled code can be profiled or counted");
        return true;
    }
    pl_limits limits = wrapper->limits;
    pl_request request = {PL_TIME, 0, wrapper->amount, 1};
    if (wrapper->kind == PL_COUNTER) {
        own.isa = pl_countable_isa(own.isa);
        limits.launcher = pl_join_words(limits.launcher, COUNTED_PARTS);
    } else {
        request = (pl_request){wrapper->kind == PL_HEAP_PROFILER ? PL_PROFILE_HEAP : PL_PROFILE_CPU,
                               0, in->count, wrapper->amount};
        /* The CPU-time timer ticks only a few hundred times a second, whatever is asked of it. */
        limits.environment = pl_join_words(
            limits.environment, PL_WORDS(pl_text(PL_PROFILE_VARIABLE "=%s", wrapper->path),
                                         "CPUPROFILE_REALTIME=1", "CPUPROFILE_FREQUENCY=4000"));
    }
    pl_reply reply;
    bool ok = pl_start_for_whole_pool(process, in, &own, limits, error) &&
              pl_process_ask(process, request, &reply, error);
    if (ok && wrapper->kind == PL_COUNTER) pl_process_finish(process);
    /* gperftools aborts when a write fails. */
    else if (ok && process->status.code == PL_CRASH && !pl_can_grow(wrapper->path))
        ok = pl_fail_to(error, "write", "the profile");
    pl_process_stop(process);
    m->results[variant].status = process->status;
    m->results[variant].workspace_bytes = (double)process->workspace_bytes;
    return ok;
}

const pl_engine pl_worker_engine = {.metric = "time",
                                    .noun = "solver",
                                    .batch = PL_BATCH_OF_CALLS,
                                    .batch_seconds = BATCH_SECONDS,
                                    .clock = &pl_real_clock,
                                    .open = open_workers,
                                    .check = check,
                                    .start = start,
                                    .run = run,
                                    .stop = stop,
                                    .wrap = wrap,
                                    .close = close_workers};
