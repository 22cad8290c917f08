/* Solvers, each in a worker of its own. Google Benchmark times a batch, and every answer is
 * checked.
 */
#include <math.h>
#include <signal.h>

#include "bench/engines/worker/check.h"
#include "bench/engines/worker/memo.h"
#include "bench/engines/worker/profiler.h"
#include "bench/engines/worker/reference.h"
#include "bench/system/files.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"
#include "bench/system/shell.h"

/* Short, so that the solvers meet the same machine, yet long beside the cost of a switch. */
#define BATCH_SECONDS 1.5e-3

/* A pass is timed again until the tries have taken the first. One try takes about the second at
 * most, or what a solution leaks would pile up in it. */
static const double SIZING_SECONDS = 0.1, LONGEST_TRY_SECONDS = 20e-3;

enum { SIZING_TRIES = 4 };

/* The state is one of these for each variant. */
typedef struct {
    pl_process processes[PL_LAYOUTS_IN_SET];
    pl_writing writing;
} workers;

static workers *workers_of(const pl_measurement *m, size_t variant) {
    return (workers *)m->state + variant;
}

/* Starting workers is a round's main cost, so a solution's layouts, which are libraries, share one.
 */
static bool shares_a_worker(const pl_measurement *m, size_t variant) {
    const pl_layout *layouts = m->c->variants.items[variant].layouts;
    return layouts && !layouts->program;
}

static pl_process *process_of(const pl_measurement *m, size_t variant, size_t layout) {
    size_t place = shares_a_worker(m, variant) ? 0 : layout % PL_LAYOUTS_IN_SET;
    return &workers_of(m, variant)->processes[place];
}

static bool open_workers(pl_measurement *m, pl_error *error) {
    m->state = pl_keep_zeros(m->c->variants.count, sizeof(workers));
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
    pl_writing writing = workers_of(m, variant)->writing;
    pl_limits limits = m->limits;
    limits.watches_state = writing.kind == PL_WRITES_RESTORABLY && m->metric == PL_TIME_METRIC;
    limits.set_up = writing.set_up;
    bool ok = pl_process_start(process, &m->c->instances->pool, &own, limits, error);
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

/* What is left of earlier calls is a leak, unless the solver keeps it within its reach. */
static uint64_t memory_in(const pl_result *result, const pl_reply *total) {
    bool holds_more = result->writes_state && total->held_bytes > total->memory_bytes;
    return holds_more ? total->held_bytes : total->memory_bytes;
}

static bool ask(pl_measurement *m, const pl_sample *batch, uint32_t action, pl_reply *reply,
                pl_error *error) {
    pl_result *result = &m->results[batch->variant];
    pl_process *process = process_of(m, batch->variant, batch->layout);
    signal_threads(result, process, SIGCONT);
    if (shares_a_worker(m, batch->variant)) process->library = batch->layout % PL_LAYOUTS_IN_SET;
    bool ok = true;
    if (m->metric == PL_MEMORY_METRIC && !process->used && !process->variant.floor) {
        ok = pl_check_answers(process, m->c->instances, PL_ANSWER, reply, error);
        process->peak_bytes = memory_in(result, reply);
    }
    pl_request request = {action, batch->first, batch->count, batch->passes};
    ok = ok && pl_process_ask(process, request, reply, error);
    signal_threads(result, process, SIGSTOP);
    result->status = process->status;
    return ok;
}

static bool run(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    (void)seconds;
    pl_reply reply;
    if (!ask(m, batch, PL_TIME, &reply, error)) return false;
    batch->real_ns = reply.real_ns ? reply.real_ns : 1;
    batch->cpu_ns = reply.cpu_ns;
    batch->time_ns = reply.real_ns ? charged_ns(&reply) : 1;
    batch->memory_bytes = process_of(m, batch->variant, batch->layout)->peak_bytes;
    return true;
}

static bool get_ready(pl_measurement *m, size_t variant, size_t layout, pl_error *error) {
    const pl_user_solver *own = m->c->variants.items[variant].user_solver;
    bool is_compiled = own && own->language && !own->language->adapter;
    if (!is_compiled || m->metric != PL_TIME_METRIC || !pl_is_running(m, variant)) return true;
    pl_sample all = {.variant = (uint32_t)variant,
                     .layout = (uint32_t)layout,
                     .count = m->c->instances->count,
                     .passes = 1};
    pl_reply unused;
    return ask(m, &all, PL_GET_READY, &unused, error);
}

static bool start_for_batches(pl_measurement *m, size_t variant, size_t layout, pl_error *error) {
    return start(m, variant, layout, error) && get_ready(m, variant, layout, error);
}

static bool time_call_in_a_new_worker(pl_measurement *m, pl_sample first, double *excess_ns,
                                      pl_error *error) {
    pl_sample again = first, set_up = first;
    set_up.first = workers_of(m, first.variant)->writing.set_up;
    stop(m, first.variant);
    bool ok = start(m, first.variant, first.layout, error) &&
              (set_up.first == PL_NO_SET_UP || run(m, &set_up, 0, error)) &&
              run(m, &first, 0, error) && run(m, &again, 0, error);
    *excess_ns = (double)first.time_ns - (double)again.time_ns;
    return ok;
}

static bool time_first_call(pl_measurement *m, const pl_sample *place, double *excess_ns,
                            pl_error *error) {
    pl_sample first = *place;
    first.count = first.passes = 1;
    pl_writing *writing = &workers_of(m, first.variant)->writing;
    /* No call on that instance is a first one. */
    if (first.first == writing->set_up) first.first = (first.first + 1) % m->c->instances->count;
    if (writing->kind == PL_WRITES_RESTORABLY) {
        pl_reply reply;
        if (!ask(m, &first, PL_FIRST_CALL, &reply, error)) return false;
        *excess_ns = (double)reply.real_ns - (double)reply.again_ns;
        if (pl_is_running(m, first.variant)) return true;
        /* Some code cannot be put back, as when it has told the C library something. That is no
         * fault of its own, and any that it has will show in a new worker too. */
        writing->kind = PL_WRITES_FOR_GOOD;
    }
    return time_call_in_a_new_worker(m, first, excess_ns, error);
}

/* By the wall, since making arguments or a graph takes up a batch too. The checking pass was cold,
 * and any one try may be disturbed, so the least of several counts. */
static bool time_a_pass(pl_measurement *m, size_t variant, pl_error *error) {
    double *pass = &m->results[variant].pass_seconds;
    double all = m->c->instances->count, guess = *pass, least = INFINITY;
    if (guess / all > SIZING_SECONDS) return true;
    double ends = pl_now_seconds() + SIZING_SECONDS;
    for (int i = 0; i < SIZING_TRIES && pl_now_seconds() < ends && pl_is_running(m, variant); i++) {
        pl_sample batch = {.variant = (uint32_t)variant,
                           .count = (uint32_t)ceil(all * fmin(1, LONGEST_TRY_SECONDS / guess)),
                           .passes = (uint32_t)fmax(1, BATCH_SECONDS / least)};
        double began = pl_now_seconds();
        if (!run(m, &batch, 0, error)) return false;
        guess = fmin(least, (pl_now_seconds() - began) / batch.passes * all / batch.count);
        /* A part of the pool need not be like the rest. */
        if (batch.count == all)
            *pass = least = guess;
        else if (guess > LONGEST_TRY_SECONDS)
            break;
    }
    return true;
}

static bool find_writing(pl_measurement *m, size_t variant, pl_error *error) {
    pl_result *result = &m->results[variant];
    pl_variant own = in_layout(m, variant, 0);
    own.layouts = NULL;
    pl_writing *writing = &workers_of(m, variant)->writing;
    if (!own.user_solver || !pl_is_running(m, variant)) return true;
    if (!pl_find_writing(m->c->instances, &own, m->limits, writing, &result->status, error))
        return false;
    result->writes_state = writing->kind != PL_WRITES_NOTHING;
    /* Its threads would outlive the state that they belong to. */
    if (result->writes_state && result->several_cores) writing->kind = PL_WRITES_FOR_GOOD;
    return true;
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
    bool tell_nothing = pl_answers_tell_nothing(in);
    result->checked = pl_is_checked(in, &own) && !tell_nothing;
    if (variant == PL_BASE && m->c->lineup == PL_PAIR && tell_nothing)
        pl_remark("puzzlelab: note: nothing was checked in %s, as every instance has the answer %s",
                  m->c->title, in->pool.items.items->answer);
    result->workspace_bytes = (double)process->workspace_bytes;
    result->states = total.states == PL_STATES_UNKNOWN ? NAN : (double)total.states / in->count;
    result->pass_seconds = fmax((double)total.real_ns / 1e9, 1e-8);
    result->several_cores = process->tool.id && pl_has_used_threads(process->tool.id);
    /* This build's own solvers have no globals. */
    result->may_age = own.user_solver || own.program;
    ok = ok && get_ready(m, variant, 0, error) && time_a_pass(m, variant, error);
    stop(m, variant);
    ok = ok && find_writing(m, variant, error);
    result->memory_bytes = (double)memory_in(result, &total);
    return ok;
}

/* Other threads count from their start. The first counts within the timed batch, and not wherever
 * the clock would be stopped. The counts are saved before each batch, so the last stands alone.
 * No function is named twice, since callgrind may then forget one of its options. */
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
                                            "--toggle-collect=pl_warm_arguments",
                                            "--toggle-collect=pl_end_repeating",
                                            "--collect-atstart=yes",
                                            "--combine-dumps=yes",
                                            "--dump-before=pl_gb_time",
                                            NULL};

/* The loop around the calls would be much of a short one's counts. Saved runs have it in the count
 * of a first pass, which must stay comparable with theirs. */
static pl_event_counts count_of_last_batch(const pl_wrapper *wrapper) {
    const char *left_out = wrapper->warm_passes > 0 ? "bench/engines/worker/" : NULL;
    pl_counted_files files = pl_take_counted_files(wrapper->path, left_out);
    pl_event_counts sum = {0};
    for (const pl_counted_file *file = files.items; file < files.items + files.count; file++)
        for (size_t i = 0; i < file->count; i++)
            if (!*file->items[i].ended_by) pl_add_counts(&sum, file->items[i].counts);
    return sum;
}

static bool finish_count(pl_process *process, pl_request request, const pl_wrapper *wrapper,
                         pl_error *error) {
    pl_reply reply;
    if (wrapper->warm_passes > 0) {
        request.passes = wrapper->warm_passes;
        if (!pl_process_ask(process, request, &reply, error)) return false;
    }
    pl_process_finish(process);
    wrapper->count->mean =
        pl_divide_counts(count_of_last_batch(wrapper), (double)request.count * request.passes);
    return true;
}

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
    if (ok && wrapper->kind == PL_COUNTER) ok = finish_count(process, request, wrapper, error);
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
                                    .start = start_for_batches,
                                    .run = run,
                                    .stop = stop,
                                    .time_first_call = time_first_call,
                                    .wrap = wrap,
                                    .close = close_workers};
