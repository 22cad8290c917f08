#include "bench/engines/programs.h"

#include <fnmatch.h>

#include "bench/build/manifest.h"
#include "bench/build/own_code.h"
#include "bench/system/files.h"
#include "bench/system/pages.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"

/* Hooks often empty the system's caches by it, and it does not work under a trace. */
static bool uses_sudo(const char *command) {
    return fnmatch("?(*[!_[:alnum:].-])sudo[[:blank:]]*", command, FNM_EXTMATCH) == 0;
}

/* Stop the tool even if this fails. */
static bool start_shell(const pl_measurement *m, size_t variant, const char *command, int notes,
                        pl_tool *tool, pl_error *error) {
    *tool = (pl_tool){.words = pl_join_words(pl_program_of(m, variant)->shell, PL_WORDS(command)),
                      .folder = pl_folder_of(pl_program_of(m, variant)),
                      .watched = true,
                      .tracing.notes = uses_sudo(command) ? 0 : notes,
                      .timeout_seconds = m->limits.timeout_seconds};
    bool ok = pl_start_tool(tool, error);
    tool->words = NULL;
    return ok && pl_await_tool(tool, error);
}

/* The first variant that has the same hook in the same folder. It is the one that runs it. */
static size_t first_with(const pl_measurement *m, size_t variant, bool cleanup) {
    const pl_program *own = pl_program_of(m, variant);
    for (size_t i = 0; i < variant; i++) {
        const pl_program *other = pl_program_of(m, i);
        if (!m->c->variants.items[i].skipped &&
            pl_same_text(pl_folder_of(other), pl_folder_of(own)) &&
            (cleanup ? pl_same_text(other->cleanup, own->cleanup)
                     : pl_same_text(other->setup, own->setup)))
            return i;
    }
    return variant;
}

/* A revision is not to blame for a full disk. */
static bool check_room(const pl_measurement *m, size_t variant, const pl_tool *tool,
                       pl_error *error) {
    const pl_program *p = pl_program_of(m, variant);
    bool failed = p->build && !p->ignore_failure && tool->ending.wait_status != 0;
    bool says_so = pl_tells_of_a_full_disk(tool->ending.tails[0]) ||
                   pl_tells_of_a_full_disk(tool->ending.tails[1]);
    if (!failed || !says_so) return true;
    return pl_fail(error, PL_CANNOT_RUN, "the disk is full: in the checkout of %s, a command %s",
                   p->build->revision->label, pl_describe_end(tool));
}

/* Only among revisions is it traced, since a server that it starts stays so for life. */
static bool run_setup(pl_measurement *m, size_t variant, pl_tool *tool, pl_error *error) {
    const pl_program *p = pl_program_of(m, variant);
    if (!pl_must_run_own_code(p->build)) return start_shell(m, variant, p->setup, 0, tool, error);
    pl_trace *trace = &m->results[variant].set_up;
    pl_scratch notes = {0};
    bool ok = pl_scratch_open(&notes, error) &&
              start_shell(m, variant, p->setup, notes.descriptor, tool, error) &&
              pl_read_trace(&notes, trace, error) && pl_check_setup_inputs(p->build, trace, error);
    /* It may well make its input at random, for all sides to read. */
    pl_note_installs(trace, p->build->checkout, PL_ONLY_CODE);
    pl_scratch_close(&notes);
    return ok;
}

bool pl_set_up(pl_measurement *m, pl_setups *setups, pl_error *error) {
    for (size_t i = 0; i < m->c->variants.count; i++) {
        const char *command = pl_program_of(m, i)->setup;
        pl_push(setups, (pl_tool){0});
        pl_tool *tool = &setups->items[i];
        if (!command || m->c->variants.items[i].skipped) continue;
        size_t first = first_with(m, i, false);
        if (first == i && !(run_setup(m, i, tool, error) && check_room(m, i, tool, error)))
            return false;
        m->results[i].set_up = m->results[first].set_up;
        if (tool->ending.breach != PL_LEFT_RUNNING) pl_stop_tool(tool);
        if (setups->items[first].ending.wait_status != 0 && pl_is_running(m, i))
            pl_status_set(&m->results[i].status, PL_ERROR, PL_NO_INSTANCE, "its --setup %s",
                          pl_describe_end(&setups->items[first]));
    }
    return true;
}

static bool left_a_server(const pl_measurement *m, const pl_setups *setups, const char *setup) {
    for (size_t i = 0; i < setups->count; i++)
        if (pl_same_text(pl_program_of(m, i)->setup, setup) && pl_tool_lives_on(&setups->items[i]))
            return true;
    return false;
}

/* One --setup in two folders starts two servers, and the second may have found its port taken. */
static void check_servers(pl_measurement *m, const pl_setups *setups) {
    for (size_t i = 0; i < setups->count; i++)
        if (pl_is_running(m, i) && !pl_tool_lives_on(&setups->items[first_with(m, i, false)]) &&
            left_a_server(m, setups, pl_program_of(m, i)->setup))
            pl_status_set(&m->results[i].status, PL_ERROR, PL_NO_INSTANCE,
                          "its --setup left nothing running, so another side's server may have "
                          "answered for it; give each its own port, or start it in --prepare");
}

/* The figures stand even if a cleanup fails. */
void pl_clean_up(pl_measurement *m, pl_setups *setups) {
    check_servers(m, setups);
    for (size_t i = 0; i < setups->count; i++) {
        const char *command = pl_program_of(m, i)->cleanup;
        if (!command || m->c->variants.items[i].skipped || first_with(m, i, true) < i) continue;
        pl_tool tool;
        pl_error error;
        bool finished = start_shell(m, i, command, 0, &tool, &error);
        pl_stop_tool(&tool);
        if (!finished)
            pl_remark("puzzlelab: note: --cleanup did not finish: %s", error.message);
        else if (tool.ending.wait_status != 0)
            pl_remark("puzzlelab: note: --cleanup %s", pl_describe_end(&tool));
    }
    for (size_t i = 0; i < setups->count; i++) pl_stop_tool(&setups->items[i]);
}

const char *pl_own_executable(const pl_program *p) {
    if (!p->words || !strchr(*p->words, '/')) return NULL;
    return pl_real_path(pl_path_in(pl_folder_of(p), *p->words));
}

void pl_move_programs(pl_measurement *m) {
    pl_scope scope = pl_open_scope();
    pl_texts paths = {0};
    for (size_t i = 0; i < m->c->variants.count; i++) {
        const char *path = pl_is_running(m, i) ? pl_own_executable(pl_program_of(m, i)) : NULL;
        if (path && !pl_texts_have(&paths, path)) pl_push(&paths, path);
    }
    if (paths.count > 1) pl_reload_programs(&paths);
    pl_close_scope(scope, NULL);
}

void pl_fit_out(const pl_measurement *m, size_t variant, pl_tool *tool, pl_limits limits) {
    tool->words = pl_join_words(limits.launcher, tool->words);
    tool->environment = pl_join_words(tool->environment, limits.environment);
    tool->folder = pl_folder_of(pl_program_of(m, variant));
    tool->watched = true;
    tool->tracing.notes = limits.trace_notes;
    tool->timeout_seconds = limits.timeout_seconds;
    tool->memory_bytes = limits.memory_bytes;
}

bool pl_launch(pl_measurement *m, size_t variant, pl_tool *tool, pl_limits limits,
               pl_error *error) {
    const char *prepare = pl_program_of(m, variant)->prepare;
    pl_tool before = {0};
    bool ok = !prepare || start_shell(m, variant, prepare, limits.trace_notes, &before, error);
    if (ok && before.ending.wait_status != 0)
        pl_status_set(&m->results[variant].status, PL_ERROR, PL_NO_INSTANCE, "its --prepare %s",
                      pl_describe_end(&before));
    pl_fit_out(m, variant, tool, limits);
    ok = ok && (!pl_is_running(m, variant) || pl_run_tool(tool, error));
    pl_stop_tool(&before);
    tool->words = tool->environment = NULL;
    return ok && check_room(m, variant, &before, error) && check_room(m, variant, tool, error);
}

bool pl_check_ending(pl_measurement *m, size_t variant, const pl_tool *tool) {
    const pl_ending *e = &tool->ending;
    if (!pl_is_running(m, variant)) return false;
    /* A command that is not there has nothing to time. */
    bool failed = e->wait_status != 0 &&
                  (!pl_program_of(m, variant)->ignore_failure || pl_tool_was_missing(tool));
    if (!failed && !e->breach) return true;
    pl_status_set(&m->results[variant].status,
                  e->breach == PL_TIMED_OUT     ? PL_TIMEOUT
                  : e->breach == PL_OVER_MEMORY ? PL_MEMORY
                  : e->breach                   ? PL_ERROR
                                                : PL_CRASH,
                  PL_NO_INSTANCE, "%s", pl_describe_end(tool));
    return false;
}

static bool outworks_its_busiest(const pl_ending *e, double slack_share, double slack_seconds) {
    return e->cpu_seconds > e->busiest_seconds * (1 + slack_share) + slack_seconds;
}

/* The slack holds what the last steps of a process add. */
bool pl_had_help(const pl_ending *ending) {
    static const double SLACK_SHARE = 0.02, SLACK_SECONDS = 2e-4;
    return outworks_its_busiest(ending, SLACK_SHARE, SLACK_SECONDS);
}

/* The slack is for a shell that starts the one process that does the work. */
bool pl_divides_its_work(const pl_ending *ending) {
    static const double SLACK_SHARE = 0.05, SLACK_SECONDS = 2e-3;
    return outworks_its_busiest(ending, SLACK_SHARE, SLACK_SECONDS);
}

/* A fork would repeat all that its parent had counted, so the counts are saved before it. */
pl_limits pl_wrap_program(const pl_wrapper *wrapper) {
    pl_limits limits = wrapper->limits;
    if (wrapper->kind == PL_COUNTER)
        limits.launcher =
            pl_join_words(limits.launcher, PL_WORDS("--trace-children=yes", "--dump-before=fork",
                                                    "--dump-before=vfork"));
    else
        limits.environment = pl_join_words(
            limits.environment,
            PL_WORDS(
                pl_text("%s=%s", wrapper->kind == PL_CPU_PROFILER ? "CPUPROFILE" : "HEAPPROFILE",
                        wrapper->path),
                wrapper->by_wall_clock ? "CPUPROFILE_FREQUENCY=4000" : "CPUPROFILE_FREQUENCY=250",
                wrapper->by_wall_clock ? "CPUPROFILE_REALTIME=1" : "CPUPROFILE_REALTIME"));
    return limits;
}
