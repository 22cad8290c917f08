/* Commands. hyperfine neither interleaves nor limits their time, so a batch is a new hyperfine for
 * one run. The first run, a guarded one and any whose memory is wanted go without it. */
#include "bench/engines/command/command.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/engines/command/hyperfine.h"
#include "bench/system/files.h"
#include "bench/system/machine.h"
#include "bench/system/text.h"

/* The most that a trace adds to a call, on a slow machine. */
static const double TRACED_CALL_SECONDS = 100e-6;

/* A shell's own start would water the ratios down, so there is none unless some command needs it.
 */
static const char *const *words_of(const pl_measurement *m, size_t variant) {
    const pl_program *own = pl_program_of(m, variant);
    for (size_t i = 0; i < m->c->variants.count; i++)
        if (pl_program_of(m, i)->needs_shell && !m->c->variants.items[i].skipped)
            return pl_join_words(own->shell, PL_WORDS(own->command));
    return own->words;
}

static bool open_commands(pl_measurement *m, pl_error *error) {
    pl_commands_state *s = pl_keep_zeros(1, sizeof *s);
    s->accepted = pl_keep_zeros(m->c->variants.count, sizeof *s->accepted);
    s->core = -1;
    m->state = s;
    return pl_scratch_open(&s->times, error) && pl_scratch_open(&s->answers[PL_BASE], error) &&
           pl_scratch_open(&s->answers[PL_NEW], error) && pl_scratch_open(&s->expected, error) &&
           pl_printed_open(&s->printed, m, error) && pl_set_up(m, &s->setups, error);
}

static void close_commands(pl_measurement *m) {
    pl_commands_state *s = m->state;
    if (pl_is_live_pair(m)) pl_compare_endings(s->endings, m->results);
    pl_clean_up(m, &s->setups);
    pl_scratch_close(&s->times);
    pl_printed_close(&s->printed);
    for (int side = 0; side < PL_SIDES; side++) pl_scratch_close(&s->answers[side]);
    pl_scratch_close(&s->expected);
}

static pl_scratch *answer_of(const pl_measurement *m, size_t variant) {
    pl_commands_state *s = m->state;
    return &s->answers[variant == PL_NEW ? PL_NEW : PL_BASE];
}

static bool ask_checker(pl_measurement *m, size_t variant, pl_error *error) {
    const pl_commands_state *s = m->state;
    const pl_program *p = pl_program_of(m, variant);
    const char *const paths[PL_CHECKED_FILES] = {p->input ? p->input : "/dev/null",
                                                 s->expected.path, answer_of(m, variant)->path};
    pl_finding finding;
    if (!pl_run_checker(&p->checker, paths, &finding, error)) return false;
    if (finding.outcome != PL_ACCEPTED)
        pl_status_set(&m->results[variant].status,
                      finding.outcome == PL_REFUSED ? PL_WRONG : PL_ERROR, PL_NO_INSTANCE,
                      "its --check %s", finding.how);
    return true;
}

static bool compare_output(pl_measurement *m, size_t variant, pl_error *error) {
    const pl_commands_state *s = m->state;
    FILE *answer = answer_of(m, variant)->stream;
    const char *difference =
        pl_compare_outputs(&pl_program_of(m, variant)->checker, answer, s->expected.stream);
    if (ferror(answer) || ferror(s->expected.stream)) return pl_fail_memory(error);
    if (difference)
        pl_status_set(&m->results[variant].status, PL_WRONG, PL_NO_INSTANCE, "%s %s", difference,
                      s->expected_of);
    return true;
}

static pl_check_method method_of(const pl_measurement *m, size_t variant) {
    return pl_program_of(m, variant)->checker.method;
}

/* Every run is checked, but the same bytes need not be checked again. */
static bool check_answer(pl_measurement *m, size_t variant, pl_error *error) {
    pl_commands_state *s = m->state;
    pl_scratch *answer = answer_of(m, variant);
    if (!pl_scratch_rewind(answer, error)) return false;
    uint64_t hash = pl_hash_stream(answer->stream, 1);
    if (hash == s->accepted[variant]) return true;
    s->accepted[variant] = hash;
    bool first = !s->expected_of;
    if (first) {
        pl_scratch_clear(&s->expected);
        pl_write_copy(answer->stream, s->expected.stream);
    }
    if (!pl_scratch_rewind(&s->expected, error) || !pl_scratch_rewind(answer, error)) return false;
    bool ok = method_of(m, variant) == PL_CHECK_BY_COMMAND ? ask_checker(m, variant, error)
                                                           : compare_output(m, variant, error);
    if (!ok) return false;
    if (first && pl_is_running(m, variant))
        s->expected_of =
            m->c->lineup == PL_PAIR ? "the base's first run" : "the first command's first run";
    return true;
}

/* Where its output is to go. */
static int clear_answer(pl_measurement *m, size_t variant) {
    pl_scratch *answer = answer_of(m, variant);
    pl_scratch_clear(answer);
    return method_of(m, variant) == PL_CHECK_NONE ? 0 : answer->descriptor;
}

static bool check_run(pl_measurement *m, size_t variant, const pl_tool *tool, pl_error *error) {
    pl_commands_state *s = m->state;
    if (!pl_check_ending(m, variant, tool)) return true;
    if (m->c->lineup == PL_PAIR) pl_note_ending(&s->endings[variant], tool->ending.wait_status);
    return method_of(m, variant) == PL_CHECK_NONE || check_answer(m, variant, error);
}

/* Only now, since --prepare may have made the file. */
static void open_input(void *path) {
    int input = open(path, O_RDONLY | O_CLOEXEC);
    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0) return;
    dprintf(STDERR_FILENO, "cannot read %s: %s\n", (const char *)path, strerror(errno));
    _exit(PL_NOT_FOUND);
}

static pl_tool plain_tool(pl_measurement *m, size_t variant) {
    const pl_program *p = pl_program_of(m, variant);
    return (pl_tool){.words = words_of(m, variant),
                     .out = clear_answer(m, variant),
                     .enter = p->input ? open_input : NULL,
                     .context = (void *)p->input};
}

static pl_tool weighed_tool(pl_measurement *m, size_t variant) {
    pl_tool tool = plain_tool(m, variant);
    tool.start = PL_BY_LAUNCHER;
    return tool;
}

static bool used_several_cores(const pl_ending *ending) {
    return pl_had_help(ending) && ending->cpu_seconds > ending->seconds;
}

static bool check(pl_measurement *m, size_t variant, pl_error *error) {
    const pl_program *p = pl_program_of(m, variant);
    pl_result *result = &m->results[variant];
    pl_printed *printed = &((pl_commands_state *)m->state)->printed;
    pl_tool tool = weighed_tool(m, variant);
    pl_listen_for_figures(printed, m, variant, &tool);
    double began = pl_now_seconds();
    if (!pl_launch(m, variant, &tool, m->limits, error)) return false;
    result->only_computes = !p->prepare && !used_several_cores(&tool.ending);
    result->pass_seconds = pl_now_seconds() - began;
    result->memory_bytes = (double)tool.ending.peak_bytes;
    double own_seconds =
        tool.ending.seconds - TRACED_CALL_SECONDS * (double)tool.ending.traced_calls;
    result->first_run_ns = p->prepare ? NAN : 1e9 * own_seconds;
    /* One run cannot show that the next will keep to one core. */
    result->several_cores = true;
    result->checked = p->checker.method == PL_CHECK_BY_COMMAND ||
                      (p->checker.method != PL_CHECK_NONE && m->c->variants.count > 1);
    result->counters = json_pack("{s:f}", "output_bytes", (double)tool.ending.output_bytes);
    return check_run(m, variant, &tool, error) &&
           (!pl_is_running(m, variant) || pl_learn_figures(printed, m, variant, &tool, error));
}

static bool end_checks(pl_measurement *m, pl_error *error) {
    return pl_add_figures(&((pl_commands_state *)m->state)->printed, m, error);
}

/* hyperfine splits a command as a shell would, and gives it no input. */
static const char *as_one_word(const pl_measurement *m, size_t variant) {
    const pl_program *p = pl_program_of(m, variant);
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    const char *const *words =
        pl_join_words(p->input ? PL_WORDS("/bin/sh", "-c", "exec \"$@\" <\"$0\"", p->input) : NULL,
                      words_of(m, variant));
    for (; *words; words++) {
        pl_print_quoted(*words, out);
        fputc(' ', out);
    }
    return pl_close_text(&text);
}

/* Puts the command's own time and exit status in place of hyperfine's. */
static void read_times(pl_measurement *m, size_t variant, pl_ending *ending) {
    const pl_commands_state *s = m->state;
    json_t *root = json_load_file(s->times.path, 0, NULL);
    const pl_hyperfine_result *result = pl_read_hyperfine(root).items;
    char *warning = strstr(ending->tails[0], " \n  Warning: Ignoring non-zero exit code");
    if (warning) *warning = '\0';
    if (result && result->runs.count > 0 && result->runs.items->seconds >= 0) {
        ending->seconds = result->runs.items->seconds;
        ending->cpu_seconds = fmax(0, result->mean_cpu_seconds);
        ending->wait_status = W_EXITCODE(result->runs.items->exit_status, 0);
    } else if (!ending->breach && pl_is_running(m, variant)) {
        pl_status_set(&m->results[variant].status, PL_ERROR, PL_NO_INSTANCE,
                      "hyperfine's results cannot be read: it %s",
                      pl_describe_end(&(pl_tool){.ending = *ending}));
    }
    json_decref(root);
}

static bool run_timed(pl_measurement *m, size_t variant, pl_tool *tool, pl_error *error) {
    pl_commands_state *s = m->state;
    pl_scratch_clear(&s->times);
    *tool =
        (pl_tool){.words = PL_WORDS("hyperfine", "--shell=none", "--ignore-failure", "--style=none",
                                    "--output=inherit", "--runs=1", "--export-json", s->times.path,
                                    "--", as_one_word(m, variant)),
                  .out = clear_answer(m, variant)};
    if (s->printed.firsts[variant].count > 0) pl_listen_for_figures(&s->printed, m, variant, tool);
    bool ok = pl_launch(m, variant, tool, m->limits, error);
    if (ok) read_times(m, variant, &tool->ending);
    return ok;
}

static bool run(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    (void)seconds;
    pl_commands_state *s = m->state;
    bool weighed = m->metric == PL_MEMORY_METRIC;
    pl_tool tool = weighed ? weighed_tool(m, batch->variant) : (pl_tool){0};
    if (!(weighed ? pl_launch(m, batch->variant, &tool, m->limits, error)
                  : run_timed(m, batch->variant, &tool, error)))
        return false;
    batch->time_ns = batch->real_ns =
        (uint64_t)fmax(1, 1e9 * (tool.ending.seconds + tool.ending.lingered_seconds));
    batch->cpu_ns = (uint64_t)(1e9 * tool.ending.cpu_seconds);
    batch->memory_bytes = weighed ? tool.ending.peak_bytes : 0;
    return check_run(m, batch->variant, &tool, error) &&
           (!pl_is_running(m, batch->variant) ||
            pl_take_figures(&s->printed, m, batch, &tool, error));
}

/* Alone, a run that gave up the core pays for all its time. Its end counts as one wait. */
static void take_guarded_times(pl_sample *batch, const pl_ending *ending, bool alone) {
    batch->real_ns = (uint64_t)fmax(1, 1e9 * (ending->seconds + ending->lingered_seconds));
    batch->cpu_ns = (uint64_t)fmax(1, 1e9 * ending->cpu_seconds);
    batch->time_ns = alone && ending->waits > 1 ? batch->real_ns : batch->cpu_ns;
}

/* A command that cannot work under a guard fails the first time, and turns then show the truth. */
static bool take_guarded_run(pl_measurement *m, size_t variant, const pl_tool *tool,
                             pl_error *error) {
    pl_commands_state *s = m->state;
    pl_result *result = &m->results[variant];
    if (tool->ending.breach == PL_REFUSED_BY_GUARD || tool->ending.used_the_disk) {
        result->only_computes = false;
        return true;
    }
    if (!check_run(m, variant, tool, error)) return false;
    if (!pl_is_running(m, variant) && !s->ran_guarded[variant]) {
        result->status = (pl_status){0};
        result->only_computes = false;
        s->accepted[variant] = 0;
    }
    /* On other cores the parts might have worked at once, which a busy machine had hidden. */
    if (pl_divides_its_work(&tool->ending)) result->only_computes = false;
    s->ran_guarded[variant] = true;
    return true;
}

static bool run_guarded(pl_measurement *m, pl_sample *batches, size_t count, pl_error *error) {
    pl_commands_state *s = m->state;
    if (s->core < 0) s->core = sched_getcpu();
    pl_limits limits = m->limits;
    limits.timeout_seconds *= (double)count;
    pl_tool tools[PL_SIDES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        tools[i] = plain_tool(m, batches[i].variant);
        tools[i].start = PL_GUARDED;
        tools[i].core = s->core;
        pl_fit_out(m, batches[i].variant, &tools[i], limits);
        ok = pl_start_tool(&tools[i], error);
    }
    for (size_t i = 0; i < count; i++) {
        ok = ok && pl_await_tool(&tools[i], error);
        pl_stop_tool(&tools[i]);
    }
    for (size_t i = 0; ok && i < count; i++) {
        take_guarded_times(&batches[i], &tools[i].ending, count == 1);
        ok = take_guarded_run(m, batches[i].variant, &tools[i], error);
    }
    return ok;
}

static pl_event_counts count_of_all_processes(const char *folder) {
    pl_counted_files files = pl_take_counted_files(folder, NULL);
    pl_event_counts sum = {0};
    for (const pl_counted_file *file = files.items; file < files.items + files.count; file++)
        for (size_t i = 0; i < file->count; i++) pl_add_counts(&sum, file->items[i].counts);
    return sum;
}

static bool wrap(pl_measurement *m, size_t variant, const pl_wrapper *wrapper, pl_error *error) {
    pl_tool tool = plain_tool(m, variant);
    if (!pl_launch(m, variant, &tool, pl_wrap_program(wrapper), error)) return false;
    if (wrapper->ending) *wrapper->ending = tool.ending;
    if (wrapper->kind == PL_COUNTER) wrapper->count->mean = count_of_all_processes(wrapper->path);
    /* A profiler's timer outlasts an exec, and may strike before the next program handles it. */
    int status = tool.ending.wait_status;
    return (wrapper->kind == PL_CPU_PROFILER &&
            (status == SIGPROF ||
             strstr(tool.ending.tails[0], "ProfileHandler is not initialized") ||
             status == W_EXITCODE(128 + SIGPROF, 0))) ||
           check_run(m, variant, &tool, error);
}

const pl_engine pl_command_engine = {.metric = "command",
                                     .noun = "command",
                                     .batch = PL_BATCH_OF_ONE_RUN,
                                     .clock = &pl_real_clock,
                                     .open = open_commands,
                                     .check = check,
                                     .end_checks = end_checks,
                                     .begin_round = pl_move_programs,
                                     .run = run,
                                     .run_guarded = run_guarded,
                                     .wrap = wrap,
                                     .close = close_commands};
