#include "bench/engines/worker/worker.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/build/library.h"
#include "bench/cases/case.h"
#include "bench/engines/worker/profiler.h"
#include "bench/engines/worker/protocol.h"
#include "bench/engines/worker/state.h"
#include "bench/engines/worker/workspace.h"
#include "bench/system/machine.h"
#include "bench/system/pages.h"
#include "support/number.h"

/* The loader itself takes less for a library. */
enum { LOADER_BYTES = 64 << 10 };

typedef struct {
    pl_subject subject, layouts[PL_LAYOUTS_IN_SET];     /* the one in use, and each library's */
    pl_lasting_state *state, states[PL_LAYOUTS_IN_SET]; /* likewise */
    int socket;
    pl_pool_view pool;
    pl_scoreboard *scoreboard;
    size_t workspace_bytes;
    pl_workspace workspace;
    bool touched;
    uint64_t loaded_bytes; /* that the first library kept as it was loaded */
    uint64_t ready_bytes;  /* that the worker had once all were */
} worker;

static uint64_t growth(uint64_t from, uint64_t to) {
    return to > from ? to - from : 0;
}

/* Less than the loader's allowance is the worker's own. */
static uint64_t kept_since(uint64_t bytes) {
    malloc_trim(0);
    uint64_t kept = growth(bytes, pl_own_memory_bytes());
    return kept > LOADER_BYTES ? kept : 0;
}

/* The memory that a call is measured from. */
static uint64_t begin_weighing(void) {
    pl_forget_peak_memory();
    return pl_own_memory_bytes();
}

static void answer(worker *w, const pl_request *request, pl_reply *reply) {
    static const uint8_t garbage[] = {0xff, 0xa5, 0x00, 0x01};
    const pl_kernel *kernel = &w->subject.kernel;
    bool poisoned = request->action == PL_ANSWER_POISONED;
    bool weighs_each = w->subject.solution && !poisoned;
    uint64_t left_bytes =
        weighs_each ? kept_since(w->ready_bytes + pl_bytes_in_nodes(w->subject.solution)) : 0;
    uint64_t idle_bytes = pl_own_memory_bytes(), peak_bytes = 0;
    if (w->subject.solution) pl_flush_answers(w->subject.solution, true);
    double began = pl_now_seconds();
    for (size_t i = request->first; i < request->first + request->count; i++) {
        const void *instance = pl_pool_instance(&w->pool, i),
                   *prepared = pl_subject_prepare(&w->subject, instance);
        /* A solution's arguments are the judge's memory, but a library's graph is its own. */
        if (i == request->first && w->subject.solution) idle_bytes = begin_weighing();
        void *workspace = w->workspace.pages;
        if (poisoned)
            workspace = pl_workspace_poisoned(&w->workspace, kernel->workspace_bytes(instance),
                                              garbage[i % sizeof garbage]);
        uint64_t states = PL_STATES_UNKNOWN;
        w->scoreboard->solves_begun++;
        w->scoreboard->answers[i] = kernel->solve(prepared, workspace, poisoned ? NULL : &states);
        if (i + 1 == request->first + request->count)
            peak_bytes = pl_private_memory(getpid()).peak_bytes;
        pl_subject_release(&w->subject, prepared, i);
        reply->out_of_memory |= w->scoreboard->answers[i] == PL_OUT_OF_MEMORY;
        bool known = states != PL_STATES_UNKNOWN && reply->states != PL_STATES_UNKNOWN;
        reply->states = known ? reply->states + states : PL_STATES_UNKNOWN;
    }
    reply->real_ns = (uint64_t)((pl_now_seconds() - began) * 1e9);
    reply->memory_bytes = w->loaded_bytes + growth(idle_bytes, peak_bytes);
    reply->held_bytes = reply->memory_bytes + left_bytes;
}

static void time_batch(pl_batch *batch, pl_reply *reply) {
    struct rusage before, after;
    getrusage(RUSAGE_THREAD, &before);
    pl_gb_times times = pl_gb_time(pl_run_block, batch, batch->count * batch->passes,
                                   pl_subject_needs_preparing(batch->subject));
    getrusage(RUSAGE_THREAD, &after);
    reply->preempted = after.ru_nivcsw != before.ru_nivcsw;
    reply->slept = after.ru_nvcsw != before.ru_nvcsw;
    reply->real_ns = times.real_ns;
    reply->cpu_ns = times.cpu_ns;
}

/* The first of the three calls leaves what the second is to find. */
static void time_first_call(const worker *w, pl_batch *batch, pl_reply *reply) {
    bool manual = pl_subject_needs_preparing(batch->subject);
    pl_gb_time(pl_run_block, batch, 1, manual);
    pl_restore(w->state, false);
    reply->again_ns = pl_gb_time(pl_run_block, batch, 1, manual).real_ns;
    pl_restore(w->state, true);
    reply->real_ns = pl_gb_time(pl_run_block, batch, 1, manual).real_ns;
}

static void run_batch(worker *w, const pl_request *request, pl_reply *reply) {
    if (!w->touched) pl_workspace_touch(&w->workspace);
    w->touched = true;
    pl_batch batch = {.subject = &w->subject,
                      .passes = request->passes,
                      .pool = &w->pool,
                      .workspace = w->workspace.pages,
                      .first = request->first,
                      .count = request->count,
                      .solves_begun = &w->scoreboard->solves_begun};
    if (request->action == PL_TIME)
        time_batch(&batch, reply);
    else if (request->action == PL_FIRST_CALL)
        time_first_call(w, &batch, reply);
    else if (request->action == PL_GET_READY)
        pl_get_ready(&batch);
    else if (request->action == PL_PROFILE_CPU)
        reply->cannot_profile = !pl_profile_cpu(&batch, request->passes);
    else
        reply->cannot_profile = !pl_profile_heap(&batch);
    reply->out_of_memory = batch.wrong && batch.wrong_answer == PL_OUT_OF_MEMORY;
    reply->wrong = batch.wrong;
    reply->wrong_instance = (uint32_t)batch.wrong_instance;
    reply->wrong_answer = batch.wrong_answer;
}

static void serve(worker *w) {
    w->workspace_bytes = pl_workspace_needed(&w->subject.kernel, &w->pool);
    pl_greeting greeting = {PL_PROTOCOL_MAGIC, PL_PROTOCOL_VERSION,
                            w->workspace_bytes == PL_DECLINED ? UINT64_MAX : w->workspace_bytes};
    send(w->socket, &greeting, sizeof greeting, MSG_NOSIGNAL);
    for (pl_request request; recv(w->socket, &request, sizeof request, 0) == sizeof request;) {
        size_t library = (request.action >> PL_LIBRARY_SHIFT) % PL_LAYOUTS_IN_SET;
        w->subject = w->layouts[library];
        w->state = &w->states[library];
        request.action = (uint16_t)request.action;
        pl_reply reply = {0};
        pl_error unreported;
        if (!pl_workspace_reserve(&w->workspace, w->workspace_bytes, &unreported))
            reply.out_of_memory = true;
        else if (request.action == PL_ANSWER || request.action == PL_ANSWER_POISONED)
            answer(w, &request, &reply);
        else if (request.action == PL_DIGEST)
            reply.digest = pl_digest_of(w->state);
        else
            run_batch(w, &request, &reply);
        if (w->subject.solution) pl_flush_answers(w->subject.solution, false);
        send(w->socket, &reply, sizeof reply, MSG_NOSIGNAL);
    }
}

/* `names` are the puzzle, the solver and the instruction set. `library` may be NULL. */
static bool find_subject(char **names, const char *library, pl_subject *subject, pl_error *error) {
    pl_calling calling;
    if (strcmp(names[0], PL_ANY_PROBLEM) == 0 && library)
        return pl_import_calling(&calling, error) &&
               pl_subject_load_solution(subject, library, names[1], &calling, error);
    const pl_generator *generator = pl_generator_named(names[0], error);
    pl_isa isa;
    if (!generator || !pl_isa_named(names[2], &isa, error)) return false;
    if (library)
        return pl_subject_load_plugin(subject, generator->puzzle, library, names[1], error);
    if (strcmp(names[1], PL_FLOOR_NAME) == 0) {
        *subject =
            (pl_subject){.kernel.workspace_bytes = pl_no_workspace, .read = pl_floor_on(isa)};
        return true;
    }
    const pl_solver *solver = pl_solver_named(generator->puzzle, names[1]);
    if (solver) *subject = pl_subject_built_in(generator->puzzle, solver, isa);
    return solver || pl_fail(error, PL_BAD_INPUT, "%s has no solver '%.80s'", names[0], names[1]);
}

static bool load_plainly(worker *w, char **names, const char *library, size_t place,
                         pl_error *error) {
    uint64_t before = pl_own_memory_bytes();
    if (!find_subject(names, library, &w->layouts[place], error)) return false;
    if (library && place == 0) w->loaded_bytes = kept_since(before);
    return true;
}

/* Its arguments and its result are never freed, so that only the solver changes those blocks. */
static bool set_up(worker *w, size_t place, const void *instance, pl_error *error) {
    const pl_subject *subject = &w->layouts[place];
    size_t bytes = pl_workspace_needed(&subject->kernel, &w->pool);
    if (!pl_workspace_reserve(&w->workspace, bytes, error)) return false;
    const void *prepared = pl_subject_prepare(subject, instance);
    w->scoreboard->solves_begun++;
    pl_open_heap(&w->states[place]);
    subject->kernel.solve(prepared, w->workspace.pages, NULL);
    pl_close_heap(&w->states[place]);
    return true;
}

static bool load_watched(worker *w, char **names, const char *library, size_t place,
                         unsigned long instance, pl_error *error) {
    pl_lasting_state *state = &w->states[place];
    pl_begin_watching(state);
    pl_open_heap(state);
    if (!pl_open_library(library, error)) return false;
    pl_close_heap(state);
    if (!find_subject(names, library, &w->layouts[place], error)) return false;
    if (instance < w->pool.count && !set_up(w, place, pl_pool_instance(&w->pool, instance), error))
        return false;
    pl_note_variables(state);
    return true;
}

static bool load(worker *w, char **names, const char *library, size_t place, pl_error *error) {
    const char *watch = library ? getenv(PL_WATCH_VARIABLE) : NULL;
    if (watch) return load_watched(w, names, library, place, strtoul(watch, NULL, 10), error);
    return load_plainly(w, names, library, place, error);
}

bool pl_serve_as_worker(int argc, char **argv, pl_error *error) {
    enum { SOCKET, POOL, SCOREBOARD, DESCRIPTORS, NAMES = 3 };
    if (argc < NAMES + DESCRIPTORS)
        return pl_fail(error, PL_BAD_INPUT, "only puzzlelab itself starts a worker");
    uint64_t descriptors[DESCRIPTORS];
    for (int i = 0; i < DESCRIPTORS; i++)
        if (!pl_parse_whole("a descriptor", argv[NAMES + i], 0, INT32_MAX, &descriptors[i], error))
            return false;
    prctl(PR_SET_NAME, "puzzlelab");

    static worker w;
    w.socket = (int)descriptors[SOCKET];
    if (!pl_pool_map((int)descriptors[POOL], &w.pool, error)) return false;
    w.scoreboard = mmap(NULL, pl_scoreboard_bytes(w.pool.count), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_POPULATE, (int)descriptors[SCOREBOARD], 0);
    if (w.scoreboard == MAP_FAILED) return pl_fail_memory(error);
    close((int)descriptors[POOL]);
    close((int)descriptors[SCOREBOARD]);
    /* Loading runs a user's code, so it is held to the time limit like a solve. */
    char **libraries = argv + NAMES + DESCRIPTORS;
    w.scoreboard->solves_begun = *libraries != NULL;
    for (size_t i = 0; i == 0 || (*libraries && libraries[i] && i < PL_LAYOUTS_IN_SET); i++)
        if (!load(&w, argv, libraries[i], i, error)) return false;
    for (size_t i = 0; libraries[i]; i++) pl_copy_code_pages(libraries[i]);
    w.ready_bytes = pl_own_memory_bytes();
    w.subject = *w.layouts;
    serve(&w);
    return true;
}
