/* `startup`: a puzzle's case as whole `puzzlelab solve` commands, each of which reads and solves
 * the pool. The command engine runs a case of those, and shares its results with this one. */
#include <unistd.h>

#include "bench/engines/command/command.h"

/* Beyond the solves' own limits, for starting and reading. */
static const double GRACE_SECONDS = 30;

typedef struct {
    pl_case c;
    pl_measurement workers, commands;
    pl_scratch instances;
} startup;

static const char *const *compose(startup *s, const pl_variant *variant) {
    const pl_user_solver *user = variant->user_solver;
    bool source = user && user->signature;
    const char *const pairs[][2] = {
        {pl_text("/proc/%d/exe", (int)getpid()), "solve"},
        {"--isa", pl_isa_name(variant->isa)},
        {"--solver", !user ? variant->solver->name
                     : !source
                         ? user->function
                         : pl_text("%.*s", (int)strcspn(user->own_name, "["), user->own_name)},
        {source ? "--source" : "--plugin", user ? user->file : NULL},
        {"--compiler", source ? user->compiler : NULL},
        {pl_text("--cflags=%s", source ? user->cflags : ""), source ? "--" : NULL},
    };
    const char *const *words = NULL;
    for (size_t i = 0; i < PL_LENGTH(pairs); i++)
        if (pairs[i][1]) words = pl_join_words(words, PL_WORDS(pairs[i][0], pairs[i][1]));
    return pl_join_words(words, PL_WORDS(s->instances.path));
}

static bool write_pool(startup *s, const pl_instances *in, pl_error *error) {
    pl_commands_state *commands = s->commands.state;
    commands->expected_of = "the reference";
    for (size_t i = 0; i < in->count; i++) {
        pl_instance instance = {0};
        bool ok = pl_pool_fetch(&in->pool, i, &instance, error);
        if (ok)
            pl_write_instance(in->pool.workload->generator, instance.data, NULL,
                              s->instances.stream);
        free(instance.data);
        if (!ok) return false;
        fprintf(commands->expected.stream, "%s\n", pl_right_answer(&in->pool, i));
    }
    return pl_scratch_rewind(&s->instances, error);
}

static bool open_startup(pl_measurement *m, pl_error *error) {
    startup *s = pl_keep_zeros(1, sizeof *s);
    *s = (startup){.workers = *m, .commands = *m};
    m->state = s;
    s->commands.c = &s->c;
    s->commands.limits.timeout_seconds =
        m->limits.timeout_seconds * m->c->instances->count + GRACE_SECONDS;
    s->commands.limits.memory_bytes = 0;
    if (!pl_scratch_open(&s->instances, error)) return false;
    for (size_t i = 0; i < m->c->variants.count; i++) {
        pl_program *p = pl_keep_zeros(1, sizeof *p);
        *p = (pl_program){.words = compose(s, &m->c->variants.items[i]),
                          .checker.method = PL_CHECK_EXACT};
        pl_push(&s->c.variants, (pl_variant){.own = p});
    }
    return pl_worker_engine.open(&s->workers, error) &&
           pl_command_engine.open(&s->commands, error) && write_pool(s, m->c->instances, error);
}

static void close_startup(pl_measurement *m) {
    startup *s = m->state;
    if (s->workers.state) pl_worker_engine.close(&s->workers);
    if (s->commands.state) pl_command_engine.close(&s->commands);
    pl_scratch_close(&s->instances);
}

/* A worker goes first, since only there can one solve be held to the limits. Its figures stay. */
static bool check(pl_measurement *m, size_t variant, pl_error *error) {
    startup *s = m->state;
    pl_result *result = &m->results[variant];
    if (!pl_worker_engine.check(&s->workers, variant, error)) return false;
    if (!pl_is_running(m, variant)) return true;
    pl_result own = *result;
    bool ok = pl_command_engine.check(&s->commands, variant, error);
    json_decref(result->counters);
    own.status = result->status;
    own.pass_seconds = result->pass_seconds;
    own.may_age = own.writes_state = false;
    own.caution = PL_NO_REASON;
    *result = own;
    return ok;
}

static bool run(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    return pl_command_engine.run(&((startup *)m->state)->commands, batch, seconds, error);
}

const pl_engine pl_startup_engine = {.metric = "command",
                                     .noun = "solver",
                                     .batch = PL_BATCH_OF_ONE_RUN,
                                     .clock = &pl_real_clock,
                                     .open = open_startup,
                                     .check = check,
                                     .run = run,
                                     .close = close_startup};
