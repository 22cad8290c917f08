/* hyperfine neither interleaves its commands nor limits their time. So it is started afresh for
 * each restart, with a few runs of every command in a new order, and under a deadline of ours. */
#include "bench/measure/whole_command.h"

#include <jansson.h>
#include <math.h>
#include <unistd.h>

#include "bench/measure/check.h"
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
    uint32_t order[PL_MOST_CONTESTANTS], racing; /* the contestants that passed their check */
    double round_seconds;                        /* for one run of each */
} track;

static pl_tool hyperfine(const char *const *words) {
    return (pl_tool){.words = words, .package = "hyperfine"};
}

bool pl_need_hyperfine(pl_error *error) {
    pl_tool probe = hyperfine((const char *[]){"hyperfine", "--version", NULL});
    return pl_run_tool(&probe, error);
}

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
                          pl_verdict *verdict) {
    char text[96];
    pl_describe_end(command->wait_status, text, sizeof text);
    if (command->timed_out)
        pl_verdict_set(verdict, PL_TIMEOUT, PL_NO_INSTANCE, "the command took over %g s",
                       command->timeout_seconds);
    else if (command->wait_status != 0)
        pl_verdict_set(verdict, PL_CRASH, PL_NO_INSTANCE, "the command %s", text);
    for (size_t i = 0; i < t->c->count && verdict->status == PL_OK; i++) {
        char *end = text;
        long answer = fgets(text, sizeof text, answers) ? strtol(text, &end, 10) : 0;
        if (end == text || *end != '\n')
            pl_verdict_set(verdict, PL_WRONG, i,
                           "the command printed no answer, or something else");
        else if (answer != pl_right_answer(&t->c->pool.items.items[i]))
            pl_verdict_wrong(verdict, &t->c->pool, i, (int32_t)answer);
    }
}

enum { COMMAND_WORDS = 16 };

/* `words` starts as all NULL. */
static void compose(const track *t, const pl_contestant *contestant,
                    const char *words[COMMAND_WORDS]) {
    const pl_guest *guest = contestant->guest;
    const char *cflags =
        guest && guest->signature ? pl_last_text(&guest->flags->of[PL_OPTION_CFLAGS]) : NULL;
    const char *all[][2] = {
        {t->program, "solve"},
        {"--isa", pl_isa_name(contestant->isa)},
        {"--solver", !guest             ? contestant->solver->name
                     : guest->signature ? NULL
                                        : guest->entry},
        {guest && guest->signature ? "--source" : "--plugin", guest ? guest->file : NULL},
        {"--cflags", cflags},
        {"--", t->instances.path}};
    for (size_t i = 0; i < PL_LENGTH(all); i++) {
        if (!all[i][1]) continue;
        *words++ = all[i][0];
        *words++ = all[i][1];
    }
}

/* hyperfine splits a command as a shell would. The caller frees the text, NULL when out of memory.
 */
static char *quoted_command(const track *t, const pl_contestant *contestant) {
    const char *words[COMMAND_WORDS] = {0};
    compose(t, contestant, words);
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (const char **word = words; out && *word; word++) {
        fputs(word == words ? "'" : " '", out);
        for (const char *at = *word; *at; at++) fprintf(out, *at == '\'' ? "'\\''" : "%c", *at);
        fputc('\'', out);
    }
    if (out) fclose(out);
    return text;
}

/* Runs the very command that will be timed, and reads what it prints. */
static bool check_command(track *t, uint32_t i) {
    const pl_contestant *contestant = &t->c->contestants[i];
    pl_verdict *verdict = &t->race->entrants[i].verdict;
    pl_scratch answers = {0};
    if (!pl_scratch_open(&answers, t->error)) return false;
    const char *words[COMMAND_WORDS] = {0};
    compose(t, contestant, words);
    pl_tool command = {
        .words = words, .out = answers.descriptor, .timeout_seconds = t->command_limit_seconds};
    double began = pl_now_seconds();
    bool ok = pl_run_tool(&command, t->error) && pl_scratch_rewind(&answers, t->error);
    if (ok) judge_command(t, &command, answers.stream, verdict);
    if (ok && verdict->status == PL_OK) {
        t->order[t->racing++] = i;
        t->round_seconds += pl_now_seconds() - began;
    }
    pl_scratch_close(&answers);
    return ok;
}

static bool take_samples(track *t, const json_t *results, uint32_t runs) {
    for (uint32_t place = 0; place < t->racing; place++) {
        const json_t *result = json_array_get(results, place);
        for (uint32_t run = 0; run < runs; run++) {
            uint64_t ns = (uint64_t)(1e9 * json_number_value(json_array_get(
                                               json_object_get(result, "times"), run)));
            if (ns == 0)
                return pl_fail(t->error, PL_CANNOT_RUN, "hyperfine's results cannot be read");
            const json_t *status = json_array_get(json_object_get(result, "exit_codes"), run);
            if (!json_is_integer(status) || json_integer_value(status) != 0)
                pl_verdict_set(&t->race->entrants[t->order[place]].verdict, PL_CRASH,
                               PL_NO_INSTANCE, "the command failed while it was timed");
            pl_sample sample = {t->order[place], t->race->restarts, 0, 1, 1, ns, 0, ns};
            if (!pl_append(&t->race->samples, sample, t->error)) return false;
        }
    }
    t->race->restarts++;
    return true;
}

static bool run_restart(track *t, uint32_t runs) {
    pl_scratch results = {0};
    if (!pl_scratch_open(&results, t->error)) return false;
    char count[16];
    snprintf(count, sizeof count, "%u", runs);
    const char *words[16 + PL_MOST_CONTESTANTS] = {
        "hyperfine", "--shell=none", "--ignore-failure", "--style=none",
        "--runs",    count,          "--export-json",    results.path};
    const char **next = words;
    while (*next) next++;
    bool ok = true;
    for (uint32_t place = 0; ok && place < t->racing; place++)
        ok = (next[place] = quoted_command(t, &t->c->contestants[t->order[place]])) ||
             pl_fail_memory(t->error);
    pl_tool timer = hyperfine(words);
    timer.timeout_seconds = t->command_limit_seconds * runs * t->racing;
    ok = ok && pl_run_tool(&timer, t->error);
    while (*next) free((char *)*next++);
    if (ok && timer.wait_status != 0)
        ok = pl_fail(t->error, PL_CANNOT_RUN, "hyperfine %s",
                     timer.timed_out ? "ran out of time" : "failed");
    json_t *root = ok ? json_loadf(results.stream, 0, NULL) : NULL;
    ok = ok && take_samples(t, json_object_get(root, "results"), runs);
    json_decref(root);
    pl_scratch_close(&results);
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
    for (uint32_t i = 0; ok && i < c->contestant_count; i++) {
        /* A worker goes first, since only there can one solve be held to the limits. */
        pl_process process;
        double pass_ns;
        ok = pl_qualify(c, i, limits, &process, &race->entrants[i], &pass_ns, error);
        pl_process_stop(&process);
        ok = ok && (process.verdict.status != PL_OK || check_command(&t, i));
    }
    pl_random random = pl_fresh_random();
    double began = pl_now_seconds(), left;
    while (ok && t.racing > 0 && (left = pl_race_time_left(c, race, began, t.round_seconds)) > 0) {
        observe(context, left);
        pl_random_shuffle(&random, t.order, t.racing);
        ok = run_restart(&t, (uint32_t)fmax(1, pl_restart_seconds(c) / t.round_seconds));
    }
    pl_scratch_close(&t.instances);
    return ok;
}
