#include "bench/measure/whole_command.h"

#include <math.h>
#include <unistd.h>

#include "bench/engines/worker/check.h"
#include "bench/measure/hyperfine.h"
#include "bench/system/child.h"
#include "bench/system/machine.h"
#include "bench/system/scratch.h"

/* Beyond the solves' own limits, for starting and reading. */
static const double GRACE_SECONDS = 30;

typedef struct {
    const pl_case *c;
    pl_race *race;
    pl_error *error;
    char program[32];
    pl_scratch instances;
    double command_limit_seconds;
    uint32_t order[PL_MOST_VARIANTS], racing; /* the variants that passed their check */
    double round_seconds;                     /* for one run of each */
} track;

static bool write_instances(track *t) {
    bool ok = pl_scratch_open(&t->instances, t->error);
    for (size_t i = 0; ok && i < t->c->count; i++) {
        pl_instance instance = {0};
        ok = pl_pool_fetch(&t->c->pool, i, &instance, t->error);
        if (ok) pl_write_instance(t->c->recipe.generator, instance.data, NULL, t->instances.stream);
        free(instance.data);
    }
    return ok && pl_scratch_rewind(&t->instances, t->error);
}

static void judge_command(const track *t, const pl_tool *command, FILE *answers,
                          pl_status *status) {
    char text[96];
    pl_describe_tool_end(command, text, sizeof text);
    if (command->wait_status != 0)
        pl_status_set(status, command->timed_out ? PL_TIMEOUT : PL_CRASH, PL_NO_INSTANCE,
                      "the command %s", text);
    for (size_t i = 0; i < t->c->count && status->code == PL_OK; i++) {
        char *end = text;
        long answer = fgets(text, sizeof text, answers) ? strtol(text, &end, 10) : 0;
        if (end == text || *end != '\n')
            pl_status_set(status, PL_WRONG, i, "the command printed no answer, or something else");
        else if (answer != pl_right_answer(&t->c->pool.items.items[i]))
            pl_status_wrong(status, &t->c->pool, i, (int32_t)answer);
    }
}

enum { COMMAND_WORDS = 16 };

/* `words` starts as all NULL. */
static void compose(const track *t, const pl_variant *variant, const char *words[COMMAND_WORDS]) {
    const pl_user_solver *user_solver = variant->user_solver;
    const char *cflags = user_solver && user_solver->signature
                             ? pl_last_text(&user_solver->flags->of[PL_OPTION_CFLAGS])
                             : NULL;
    const char *all[][2] = {{t->program, "solve"},
                            {"--isa", pl_isa_name(variant->isa)},
                            {"--solver", !user_solver             ? variant->solver->name
                                         : user_solver->signature ? NULL
                                                                  : user_solver->entry},
                            {user_solver && user_solver->signature ? "--source" : "--plugin",
                             user_solver ? user_solver->file : NULL},
                            {"--cflags", cflags},
                            {"--", t->instances.path}};
    for (size_t i = 0; i < PL_LENGTH(all); i++) {
        if (!all[i][1]) continue;
        *words++ = all[i][0];
        *words++ = all[i][1];
    }
}

/* Runs the very command that will be timed, and reads what it prints. */
static bool check_command(track *t, uint32_t i) {
    const pl_variant *variant = &t->c->variants[i];
    pl_status *status = &t->race->entrants[i].status;
    pl_scratch answers = {0};
    if (!pl_scratch_open(&answers, t->error)) return false;
    const char *words[COMMAND_WORDS] = {0};
    compose(t, variant, words);
    pl_tool command = {
        .words = words, .out = answers.descriptor, .timeout_seconds = t->command_limit_seconds};
    double began = pl_now_seconds();
    bool ok = pl_run_tool(&command, t->error) && pl_scratch_rewind(&answers, t->error);
    if (ok) judge_command(t, &command, answers.stream, status);
    if (ok && status->code == PL_OK) {
        t->order[t->racing++] = i;
        t->round_seconds += pl_now_seconds() - began;
    }
    pl_scratch_close(&answers);
    return ok;
}

static bool take_samples(track *t, uint32_t variant, const pl_timed_command *timed, uint32_t runs) {
    if (timed->failed)
        pl_status_set(&t->race->entrants[variant].status, PL_CRASH, PL_NO_INSTANCE,
                      "the command failed while it was timed");
    for (uint32_t run = 0; run < runs; run++) {
        uint64_t ns = (uint64_t)timed->ns[run];
        pl_sample sample = {variant, t->race->restarts, 0, 1, 1, ns, 0, ns};
        if (!pl_append(&t->race->samples, sample, t->error)) return false;
    }
    return true;
}

static bool run_restart(track *t, uint32_t runs) {
    pl_timed_command timed[PL_MOST_VARIANTS] = {0};
    bool ok = true;
    for (uint32_t place = 0; ok && place < t->racing; place++) {
        const char *words[COMMAND_WORDS] = {0};
        compose(t, &t->c->variants[t->order[place]], words);
        ok = (timed[place].command = pl_quote_command(words)) || pl_fail_memory(t->error);
    }
    ok = ok && pl_run_hyperfine(timed, t->racing, runs, t->command_limit_seconds, t->error);
    for (uint32_t place = 0; place < t->racing; place++) {
        ok = ok && take_samples(t, t->order[place], &timed[place], runs);
        free((char *)timed[place].command);
    }
    t->race->restarts += ok;
    return ok;
}

bool pl_race_commands(const pl_case *c, pl_limits limits, pl_race_observer *observe, void *context,
                      pl_race *race, pl_error *error) {
    *race = (pl_race){.metric = "command"};
    track t = {.c = c,
               .race = race,
               .error = error,
               .command_limit_seconds = limits.timeout_seconds * c->count + GRACE_SECONDS};
    snprintf(t.program, sizeof t.program, "/proc/%d/exe", (int)getpid());
    bool ok = write_instances(&t);
    for (uint32_t i = 0; ok && i < c->variant_count; i++) {
        /* A worker goes first, since only there can one solve be held to the limits. */
        pl_process process;
        double pass_ns;
        ok = pl_qualify(c, i, limits, &process, &race->entrants[i], &pass_ns, error);
        pl_process_stop(&process);
        ok = ok && (process.status.code != PL_OK || check_command(&t, i));
    }
    pl_random random = pl_fresh_random();
    double began = pl_now_seconds(), left;
    while (ok && t.racing > 0 && (left = pl_race_time_left(c, race, began, t.round_seconds)) > 0) {
        observe(context, left);
        pl_random_shuffle(&random, t.order, t.racing);
        ok = run_restart(
            &t, (uint32_t)fmin(PL_MOST_RUNS,
                               fmax(1, pl_restart_seconds(c, t.round_seconds) / t.round_seconds)));
    }
    pl_scratch_close(&t.instances);
    return ok;
}
