#include "bench/engines/worker/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/build/compiler.h"
#include "bench/build/sanitizers.h"
#include "bench/engines/worker/answers.h"
#include "bench/engines/worker/calling.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/shell.h"

/* Longer than a timed batch, so that the driver sleeps through those of all but slow solvers. */
enum { WATCH_INTERVAL_MS = 20 };

/* For what a worker does outside a solve, such as mapping a pool of gigabytes. */
static const double SETUP_SECONDS = 120;

static const double LOOK_SECONDS = 5e-3, MIB = 1 << 20;

enum { USER_STACK_BYTES = 256 << 20, MOST_LEAKED_BYTES = 256 << 20 };

/* Google Benchmark reads its flags from these too, and they would change or stop every batch. */
static void drop_benchmark_variables(void) {
    char **kept = environ;
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, "BENCHMARK_", strlen("BENCHMARK_")) != 0) *kept++ = *variable;
    *kept = NULL;
}

static void welcome_user_solver(const pl_user_solver *user_solver, int messages) {
    /* The judge lets solutions recurse deeply. */
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max < USER_STACK_BYTES ? stack.rlim_max : USER_STACK_BYTES;
    setrlimit(RLIMIT_STACK, &stack);
    /* A report is slow to make, and is read only when the messages are kept. */
    if (*user_solver->sanitizer) pl_set_sanitizer_options(messages != 0);
}

enum { SOCKET, POOL, SCOREBOARD, DESCRIPTORS };

typedef struct {
    const pl_process *process;
    int descriptors[DESCRIPTORS];
    const pl_calling *calling; /* for a solution */
} handover;

static void enter_worker(void *context) {
    const handover *h = context;
    const pl_user_solver *user_solver = h->process->variant.user_solver;
    const pl_limits *limits = &h->process->limits;
    drop_benchmark_variables();
    if (limits->watches_state) setenv(PL_WATCH_VARIABLE, pl_text("%u", limits->set_up), true);
    if (user_solver && user_solver->signature) pl_export_calling(h->calling);
    if (user_solver) welcome_user_solver(user_solver, limits->messages);
    for (int i = 0; i < DESCRIPTORS; i++) fcntl(h->descriptors[i], F_SETFD, 0);
}

static bool launch(pl_process *process, handover h, pl_error *error) {
    const pl_variant *variant = &process->variant;
    const pl_user_solver *user_solver = variant->user_solver;
    const pl_limits *limits = &process->limits;
    char own[32], numbers[DESCRIPTORS][16];
    /* This link names the running build even if its file has since been replaced. */
    snprintf(own, sizeof own, "/proc/%d/exe", (int)getpid());
    for (int i = 0; i < DESCRIPTORS; i++)
        snprintf(numbers[i], sizeof numbers[i], "%d", h.descriptors[i]);
    const char *libraries[PL_LAYOUTS_IN_SET + 1] = {user_solver ? user_solver->library : NULL};
    for (size_t i = 0; variant->layouts && i < PL_LAYOUTS_IN_SET; i++)
        libraries[i] = variant->layouts[i].user_solver->library;
    const pl_language *language = user_solver ? user_solver->language : NULL;
    const char *const *words =
        !language ? PL_WORDS(variant->program ? variant->program : own, "worker",
                             process->pool->workload->name,
                             user_solver ? user_solver->function : variant->solver->name,
                             pl_isa_name(variant->isa))
                  : PL_WORDS(own, "worker", PL_ANY_PROBLEM, process->answers.path,
                             pl_isa_name(variant->isa));
    if (language && language->adapter) {
        if (!(words = pl_language_program(language, error))) return false;
        words = pl_join_words(
            pl_join_words(words, language->adapter),
            PL_WORDS(user_solver->file, user_solver->function, process->answers.path));
        *libraries = NULL;
    }
    if (user_solver && *user_solver->sanitizer)
        words = pl_join_words(pl_sanitizer_words(user_solver->sanitizer), words);
    process->tool = (pl_tool){
        .words = pl_join_words(pl_join_words(limits->launcher, words),
                               PL_WORDS(numbers[SOCKET], numbers[POOL], numbers[SCOREBOARD],
                                        libraries[0], libraries[1], libraries[2], libraries[3])),
        .err = limits->messages ? limits->messages
               : user_solver    ? 0
                                : STDERR_FILENO,
        .environment = limits->environment,
        .tracing.notes = limits->trace_notes,
        .enter = enter_worker,
        .context = &h};
    bool ok = pl_start_tool(&process->tool, error);
    process->tool.context = NULL;
    return ok;
}

static bool spawn(pl_process *process, int scoreboard, pl_error *error) {
    const pl_user_solver *user_solver = process->variant.user_solver;
    const pl_pool *pool = process->pool;
    pl_calling calling;
    if (user_solver && user_solver->signature) {
        const char *misfit;
        pool = pl_pool_as_arguments(pool, user_solver->signature, error);
        if (!pool || !pl_find_calling(user_solver, pool, &calling, &misfit, error)) return false;
        if (misfit) {
            pl_status_set(&process->status, PL_ERROR, PL_NO_INSTANCE, "%s", misfit);
            return true;
        }
        if (!pl_scratch_open(&process->answers, error)) return false;
    }
    size_t bytes = pl_scoreboard_bytes(pool->items.count);
    int sockets[2];
    void *shared = scoreboard < 0 || ftruncate(scoreboard, (off_t)bytes) != 0
                       ? MAP_FAILED
                       : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, scoreboard, 0);
    if (shared != MAP_FAILED) process->scoreboard = shared;
    if (shared == MAP_FAILED || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return pl_fail_to(error, "start", "a worker");
    process->socket = sockets[0];
    bool ok = launch(
        process, (handover){process, {sockets[1], pool->descriptor, scoreboard}, &calling}, error);
    close(sockets[1]);
    if (!ok) close(sockets[0]);
    return ok;
}

static void reap(pl_process *process) {
    pl_stop_tool(&process->tool);
    close(process->socket);
}

void pl_process_stop(pl_process *process) {
    if (process->tool.id) reap(process);
    if (process->scoreboard)
        munmap(process->scoreboard, pl_scoreboard_bytes(process->pool->items.count));
    process->scoreboard = NULL;
    pl_scratch_close(&process->answers);
}

void pl_process_finish(pl_process *process) {
    pl_error unreported;
    if (process->tool.id && shutdown(process->socket, SHUT_RDWR) == 0)
        pl_await_tool(&process->tool, &unreported);
    pl_process_stop(process);
}

/* A lone one is in hand even while its arguments are made. */
static size_t instance_in_hand(const pl_process *process, const pl_request *request) {
    if (request->count == 1) return request->first;
    uint64_t begun = process->scoreboard->solves_begun;
    return begun && request->count ? request->first + (begun - 1) % request->count : PL_NO_INSTANCE;
}

static void note_death(pl_process *process, const pl_request *request) {
    reap(process);
    const pl_user_solver *user_solver = process->variant.user_solver;
    pl_status_set(&process->status, PL_CRASH, instance_in_hand(process, request), "%s%s",
                  pl_describe_end(&process->tool),
                  user_solver && *user_solver->sanitizer ? ", under the sanitizers" : "");
}

static void check_time(pl_process *process, double solve_seconds, size_t instance) {
    if (solve_seconds > process->limits.timeout_seconds)
        pl_status_set(&process->status, PL_TIMEOUT, instance, "a call took over %g s (--timeout)",
                      process->limits.timeout_seconds);
}

static void check_memory(pl_process *process, uint64_t bytes, size_t instance) {
    if (bytes > process->limits.memory_bytes)
        pl_status_set(&process->status, PL_MEMORY, instance, "needs over %.0f MiB (--memory)",
                      (double)process->limits.memory_bytes / MIB);
}

/* A solution's calls were weighed one by one as they were checked. In a timed batch their leaks add
 * up, so the watch need only keep it from taking the machine's memory. */
static uint64_t bytes_beyond_leaks(const pl_process *process, const pl_request *request) {
    uint64_t bytes = pl_private_memory(process->tool.id).present_bytes;
    bool is_a_batch = request->action == PL_TIME || request->action == PL_FIRST_CALL ||
                      request->action == PL_GET_READY;
    if (!is_a_batch || !process->variant.user_solver) return bytes;
    return bytes > MOST_LEAKED_BYTES ? bytes - MOST_LEAKED_BYTES : 0;
}

/* Waits for a message, or for a verdict against the worker. */
static bool await(pl_process *process, const pl_request *request, void *message, size_t bytes,
                  pl_error *error) {
    uint64_t begun = 0;
    double waited =
        0; /* in counted intervals, so that time spent suspended is not held against it */
    while (process->status.code == PL_OK) {
        int ready =
            poll(&(struct pollfd){process->socket, POLLIN, 0}, 1, pl_wait_ms(WATCH_INTERVAL_MS));
        if (!pl_not_interrupted(error)) return false;
        if (ready > 0) {
            if (recv(process->socket, message, bytes, 0) != (ssize_t)bytes)
                note_death(process, request);
            break;
        }
        waited = process->scoreboard->solves_begun == begun ? waited + WATCH_INTERVAL_MS / 1e3 : 0;
        begun = process->scoreboard->solves_begun;
        check_time(process, begun ? waited : waited - SETUP_SECONDS,
                   instance_in_hand(process, request));
        check_memory(process, bytes_beyond_leaks(process, request),
                     instance_in_hand(process, request));
    }
    return true;
}

/* A solution that gave up, or died later, may have said more than its end does. Any other solver's
 * answers are on the scoreboard, but for a wrong one that ended a timed batch. */
static bool take_answers(pl_process *process, const pl_request *request, const pl_reply *reply,
                         pl_error *error) {
    pl_answer_sink sink = {process->pool, &process->status, process->collected,
                           process->variant.user_solver};
    bool asked_to_answer = request->action == PL_ANSWER || request->action == PL_ANSWER_POISONED;
    bool ok = true;
    if (process->answers.stream) {
        ok = pl_take_answer_file(sink, &process->answers, error);
    } else if (reply->wrong && !reply->out_of_memory) {
        ok = pl_take_number(sink, reply->wrong_instance, reply->wrong_answer, error);
    } else if (asked_to_answer) {
        size_t end = request->first + request->count;
        for (size_t i = request->first; ok && i < end && process->status.code == PL_OK; i++)
            ok = pl_take_number(sink, i, process->scoreboard->answers[i], error);
    }
    if (process->status.code != PL_OK) pl_process_stop(process);
    return ok;
}

bool pl_process_start(pl_process *process, const pl_pool *pool, const pl_variant *variant,
                      pl_limits limits, pl_error *error) {
    *process = (pl_process){
        .pool = pool, .variant = *variant, .limits = limits, .status.instance = PL_NO_INSTANCE};
    const pl_user_solver *own = variant->user_solver;
    if (own && own->failure) {
        pl_status_set(&process->status, own->skipped ? PL_SKIPPED : PL_ERROR, PL_NO_INSTANCE, "%s",
                      own->failure);
        return true;
    }
    int scoreboard = memfd_create("puzzlelab-scoreboard", MFD_CLOEXEC);
    bool ok = spawn(process, scoreboard, error);
    if (scoreboard >= 0) close(scoreboard);
    if (ok && process->status.code != PL_OK) return true;
    pl_greeting greeting = {0};
    if (!ok || !await(process, &(pl_request){0}, &greeting, sizeof greeting, error)) return false;

    /* Unless a user solver was being loaded, a death now says nothing about the solver. */
    if (process->status.code == PL_CRASH && !process->scoreboard->solves_begun)
        return pl_fail(error, PL_CANNOT_RUN, "cannot start a worker: it %s", process->status.cause);
    if (process->status.code == PL_OK) {
        if (greeting.magic != PL_PROTOCOL_MAGIC || greeting.version != PL_PROTOCOL_VERSION)
            return pl_fail(error, PL_CANNOT_RUN, "the worker speaks protocol %u, not %d",
                           greeting.version, PL_PROTOCOL_VERSION);
        process->workspace_bytes = greeting.workspace_bytes;
        if (greeting.workspace_bytes == UINT64_MAX)
            pl_status_set(&process->status, PL_SKIPPED, PL_NO_INSTANCE, "declines these instances");
        else
            check_memory(process, greeting.workspace_bytes, PL_NO_INSTANCE);
    }
    return take_answers(process, &(pl_request){0}, &(pl_reply){0}, error);
}

/* A limit can be passed between two looks of the watch. */
static void check_reply(pl_process *process, const pl_request *request, const pl_reply *reply) {
    double solves = (double)request->count * request->passes;
    size_t instance = request->count == 1 ? request->first : PL_NO_INSTANCE;
    check_time(process, (double)reply->real_ns / 1e9 / solves, instance);
    if (request->action != PL_DIGEST) check_memory(process, reply->memory_bytes, instance);
    if (reply->out_of_memory)
        pl_status_set(&process->status, PL_MEMORY, PL_NO_INSTANCE, "ran out of memory");
}

/* A look at its memory takes a tenth as long as a short batch. */
static bool renew_if_bloated(pl_process *process, uint32_t action, pl_error *error) {
    if (action == PL_DIGEST) return true;
    if (action == PL_TIME && pl_now_seconds() < process->looked + LOOK_SECONDS) return true;
    process->looked = pl_now_seconds();
    if (process->status.code != PL_OK || !process->variant.user_solver || !process->used)
        return true;
    uint64_t bytes = pl_private_memory(process->tool.id).present_bytes;
    if (!process->settled_bytes) process->settled_bytes = bytes;
    if (bytes <= process->workspace_bytes + process->limits.memory_bytes / 4 &&
        bytes <= 2 * process->settled_bytes + MOST_LEAKED_BYTES)
        return true;
    pl_process_stop(process);
    uint32_t library = process->library;
    char **collected = process->collected;
    bool ok = pl_process_start(process, process->pool, &process->variant, process->limits, error);
    process->library = library;
    process->collected = collected;
    return ok;
}

bool pl_process_ask(pl_process *process, pl_request request, pl_reply *reply, pl_error *error) {
    *reply = (pl_reply){0};
    if (!renew_if_bloated(process, request.action, error)) return false;
    if (process->status.code != PL_OK || !process->scoreboard) return true;
    process->used = true;
    process->scoreboard->solves_begun = 0;
    pl_request sent = request;
    sent.action |= process->library << PL_LIBRARY_SHIFT;
    /* If the worker is dead this fails, and the wait finds out how it died. */
    send(process->socket, &sent, sizeof sent, MSG_NOSIGNAL);
    if (!await(process, &request, reply, sizeof *reply, error)) return false;
    if (reply->cannot_profile)
        return pl_fail(error, PL_CANNOT_RUN, "gperftools' profiler did not start in the worker");
    if (process->status.code == PL_OK) check_reply(process, &request, reply);
    return take_answers(process, &request, reply, error);
}
