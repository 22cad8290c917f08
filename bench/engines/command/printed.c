#include "bench/engines/command/printed.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/system/places.h"
#include "bench/system/text.h"

/* It runs nothing, and only says what such a case is. Each figure is the mean of many calls. */
static const pl_engine PRINTED = {
    .metric = "time", .noun = "command", .batch = PL_BATCH_OF_ANY_LENGTH, .clock = &pl_real_clock};

static const pl_status NOT_PRINTED = {PL_SKIPPED, .instance = PL_NO_INSTANCE,
                                      .cause = "its output has no such benchmark"};
static const pl_status NO_LONGER_PRINTED = {
    PL_ERROR, .instance = PL_NO_INSTANCE,
    .cause = "its first run printed this benchmark, and a later one did not"};

enum { LINES_SHOWN = 10 };

bool pl_printed_open(pl_printed *printed, const pl_measurement *m, pl_error *error) {
    printed->firsts = pl_keep_zeros(m->c->variants.count, sizeof *printed->firsts);
    printed->ambiguous = json_object();
    printed->places = json_object();
    return pl_scratch_open(&printed->heads[0], error) && pl_scratch_open(&printed->heads[1], error);
}

void pl_printed_close(pl_printed *printed) {
    for (size_t i = 0; i < PL_LENGTH(printed->heads); i++) pl_scratch_close(&printed->heads[i]);
    json_decref(printed->ambiguous);
    json_decref(printed->places);
}

void pl_listen_for_figures(pl_printed *printed, const pl_measurement *m, size_t variant,
                           pl_tool *tool) {
    if (!pl_program_of(m, variant)->figures) return;
    for (size_t i = 0; i < PL_LENGTH(printed->heads); i++) {
        pl_scratch_clear(&printed->heads[i]);
        tool->heads[i] = printed->heads[i].descriptor;
    }
}

static size_t bytes_in(const pl_scratch *head) {
    struct stat status;
    return fstat(head->descriptor, &status) == 0 ? (size_t)status.st_size : 0;
}

/* Standard output, and then standard error. */
static const char *text_of(const pl_printed *printed) {
    const char *text = "";
    for (size_t i = 0; i < PL_LENGTH(printed->heads); i++) {
        size_t room = bytes_in(&printed->heads[i]);
        char *head = pl_keep_zeros(room + 1, 1);
        ssize_t bytes = pread(printed->heads[i].descriptor, head, room, 0);
        pl_keep_what_shows(head, bytes > 0 ? (size_t)bytes : 0);
        text = pl_join(text, "\n", head);
    }
    return text;
}

static bool read_figures(const pl_printed *printed, const char *format, const pl_tool *tool,
                         pl_figures *figures, pl_error *error) {
    if (!pl_find_figures(format, text_of(printed), figures, error)) return false;
    bool is_whole = bytes_in(&printed->heads[0]) >= tool->ending.output_bytes &&
                    bytes_in(&printed->heads[1]) >= tool->ending.error_bytes;
    return is_whole || (!format && figures->count == 0) ||
           pl_fail(error, PL_BAD_INPUT, "it prints more than can be kept, which is %d MiB at most",
                   PL_HEAD_MIB);
}

/* The output may be large, and is of no further use unless there are figures in it. */
static bool may_have_figures(const pl_printed *printed) {
    pl_scope scope = pl_open_scope();
    pl_figures figures = {0};
    pl_error unreported;
    bool has_none =
        pl_find_figures(NULL, text_of(printed), &figures, &unreported) && figures.count == 0;
    pl_close_scope(scope, NULL);
    return !has_none;
}

static const char *row_name(const pl_figures_request *request, const char *benchmark) {
    bool needs_stem = strcmp(request->stem, PL_COMMAND) != 0 || strcmp(benchmark, PL_COMMAND) == 0;
    return pl_join(needs_stem ? request->stem : "", "/", benchmark);
}

/* By any of the names that it may have, so that bisection can follow it through all commits. */
static bool passes_filters(const pl_figures_request *request, const pl_figure *figure) {
    const char *const names[] = {figure->name, pl_join(figure->group, "/", figure->name)};
    for (size_t i = 0; i < PL_LENGTH(request->filters); i++) {
        bool passes = !request->filters[i];
        for (size_t j = 0; j < PL_LENGTH(names); j++)
            passes |= pl_words_match(request->filters[i], names[j]) ||
                      pl_words_match(request->filters[i], row_name(request, names[j]));
        if (!passes) return false;
    }
    return true;
}

static const pl_case *case_for(const pl_case *whole, const pl_figures_request *request,
                               const char *benchmark) {
    const char *name = row_name(request, benchmark);
    pl_case *c = pl_keep_copy(whole, sizeof *whole);
    c->engine = &PRINTED;
    c->figure = benchmark;
    c->title = name;
    c->pair = whole->pair ? name : NULL;
    size_t count = c->variants.count;
    c->variants.items = pl_keep_copy(c->variants.items, count * sizeof *c->variants.items);
    for (pl_variant *v = c->variants.items; v < c->variants.items + count; v++)
        v->full_name = pl_join(name, "/", c->lineup == PL_RIVALS && count > 1 ? v->name : "");
    return c;
}

/* NULL on failure. */
static pl_measurement *find_or_add(pl_printed *printed, pl_measurement *m,
                                   const pl_figures_request *request, const char *benchmark,
                                   pl_error *error) {
    size_t place = pl_place_of(printed->places, benchmark);
    if (place != PL_NOWHERE) return m->figures.items[place];
    pl_measurement *added = pl_keep_zeros(1, sizeof *added);
    added->c = case_for(m->c, request, benchmark);
    pl_set_place(printed->places, benchmark, m->figures.count);
    pl_push(&m->figures, added);
    if (!pl_measurement_begin(added, error)) return NULL;
    for (size_t i = 0; i < m->c->variants.count; i++) added->results[i].status = NOT_PRINTED;
    return added;
}

static bool fail_as_unmatched(pl_printed *printed, pl_error *error) {
    for (size_t i = 0; i < PL_LENGTH(printed->heads); i++)
        pl_scratch_show(&printed->heads[i], LINES_SHOWN, stderr);
    return pl_fail(error, PL_BAD_INPUT, "--figures matches nothing in its output, which %s",
                   *text_of(printed) ? "begins as above" : "is empty");
}

static bool learn(pl_printed *printed, pl_measurement *m, size_t variant, const pl_tool *tool,
                  pl_error *error) {
    const char *format = pl_program_of(m, variant)->figures->format;
    pl_figures *figures = &printed->firsts[variant];
    if (m->metric == PL_MEMORY_METRIC || (!format && !may_have_figures(printed))) return true;
    if (!read_figures(printed, format, tool, figures, error)) return false;
    /* An old revision may well have had no benchmarks yet. */
    if (figures->count == 0)
        return m->c->lineup == PL_REVISIONS || fail_as_unmatched(printed, error);
    if (m->metric == PL_INSTRUCTIONS_METRIC)
        return pl_fail(
            error, PL_BAD_INPUT,
            "it times itself with %s, so its instruction count says nothing of its speed",
            figures->items->format);
    pl_note_namesakes(figures, printed->ambiguous);
    m->results[variant].caution = PL_TIMES_ITSELF;
    m->results[variant].first_run_ns = NAN;
    /* Its clock would take in the other side's turns. */
    m->results[variant].only_computes = false;
    return true;
}

bool pl_learn_figures(pl_printed *printed, pl_measurement *m, size_t variant, const pl_tool *tool,
                      pl_error *error) {
    const pl_program *p = pl_program_of(m, variant);
    if (!p->figures || learn(printed, m, variant, tool, error)) return true;
    /* A pipe can hide its exit status. */
    if (error->outcome == PL_VERDICT_AGAINST) {
        pl_status_set(&m->results[variant].status, PL_ERROR, PL_NO_INSTANCE, "%s", error->message);
        printed->firsts[variant].count = 0;
        return true;
    }
    if (!p->figures->format) pl_error_append(error, "; '--figures none' takes it as any command");
    if (p->build) pl_error_prefix(error, "at %s: ", p->build->revision->label);
    return pl_fail_within(error, "'%s': ", p->command);
}

static bool add_figure(pl_printed *printed, pl_measurement *m, size_t variant, const pl_figure *f,
                       pl_error *error) {
    const pl_figures_request *request = pl_program_of(m, variant)->figures;
    if (!passes_filters(request, f)) return true;
    pl_measurement *own =
        find_or_add(printed, m, request, pl_name_figure(f, printed->ambiguous), error);
    if (!own || pl_is_running(own, variant)) return own;
    pl_result *result = &own->results[variant];
    result->status = (pl_status){0};
    result->checked = m->results[variant].checked;
    result->rounding = f->rounding;
    result->counted_ns = f->ns;
    if (f->is_a_rate) result->counters = json_pack("{s:f}", PL_PRINTED_RATE, 1e9 / f->ns);
    return true;
}

bool pl_add_figures(pl_printed *printed, pl_measurement *m, pl_error *error) {
    const pl_figures_request *request = pl_program_of(m, 0)->figures;
    if (!request || pl_count_running(m) == 0) return true;
    for (size_t variant = 0; variant < m->c->variants.count; variant++)
        for (size_t i = 0; i < printed->firsts[variant].count; i++)
            if (!add_figure(printed, m, variant, &printed->firsts[variant].items[i], error))
                return false;
    const pl_words *filters = request->filters[1] ? request->filters[1] : request->filters[0];
    m->has_only_figures = request->format || filters;
    if (m->figures.count > 0 || !m->has_only_figures) return true;
    return filters ? pl_fail_unmatched(error, filters) : fail_as_unmatched(printed, error);
}

/* A sample is in whole nanoseconds, so it stands for as many calls as keep eight digits. */
static bool add_sample(pl_measurement *own, const pl_sample *batch, const pl_figure *figure,
                       pl_error *error) {
    pl_result *result = &own->results[batch->variant];
    /* A figure that happened to end in zeros may have been printed without them. */
    result->rounding = fmin(result->rounding, figure->rounding);
    double digits_lacking = 7 - floor(log10(result->counted_ns));
    pl_sample sample = {batch->variant, batch->round, .count = 1,
                        .passes = (uint32_t)pow(10, fmin(fmax(digits_lacking, 0), 9))};
    sample.time_ns = sample.real_ns =
        (uint64_t)fmin(fmax(1, round(figure->ns * sample.passes)), 1e18);
    return pl_samples_add(&own->samples, &sample, error);
}

bool pl_take_figures(pl_printed *printed, pl_measurement *m, const pl_sample *batch,
                     const pl_tool *tool, pl_error *error) {
    pl_figures figures = {0};
    if (printed->firsts[batch->variant].count == 0) return true;
    if (!read_figures(printed, pl_program_of(m, batch->variant)->figures->format, tool, &figures,
                      error)) {
        pl_status_set(&m->results[batch->variant].status, PL_ERROR, PL_NO_INSTANCE,
                      "in a later run: %s", error->message);
        return true;
    }
    bool *found = pl_keep_zeros(m->figures.count, sizeof *found);
    for (const pl_figure *f = figures.items; f && f < figures.items + figures.count; f++) {
        size_t place = pl_place_of(printed->places, pl_name_figure(f, printed->ambiguous));
        if (place == PL_NOWHERE || !pl_is_running(m->figures.items[place], batch->variant))
            continue;
        found[place] = true;
        if (!add_sample(m->figures.items[place], batch, f, error)) return false;
    }
    for (size_t i = 0; i < m->figures.count; i++)
        if (!found[i] && pl_is_running(m->figures.items[i], batch->variant))
            m->figures.items[i]->results[batch->variant].status = NO_LONGER_PRINTED;
    return true;
}
