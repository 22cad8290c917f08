#include "bench/engines/worker/lesson.h"

#include "bench/build/sanitizers.h"
#include "bench/engines/worker/check.h"
#include "bench/engines/worker/collect.h"
#include "bench/engines/worker/evidence.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"
#include "generators/problem/json.h"

/* From each set. Drawn instances are alike, but a file's need not be. */
enum { MOST_DRAWN = 16, MOST_READ = 1000, ENOUGH_BYTES = 1 << 20 };

enum { SHOWN_LINES = 14 };

static const char *describe_instance(const pl_instances *in, size_t index, pl_error *error) {
    pl_instance instance = {0};
    pl_text_stream text;
    FILE *out = pl_open_text(&text);
    const pl_workload *w = in->pool.workload;
    if (pl_pool_fetch(&in->pool, index, &instance, error))
        w->methods->write(w, instance.data, NULL, out);
    free(instance.data);
    char *line = pl_close_text(&text);
    line[strcspn(line, "\n")] = '\0';
    return pl_excerpt_of(line, NULL);
}

/* A sanitizer's report is slow to make, so the first run has none. */
static bool show_last_words(const pl_pool *pool, const pl_reference *reference, pl_error *error) {
    pl_scratch messages = {0};
    if (!pl_scratch_open(&messages, error)) return false;
    pl_variant variant = {.solver = reference->solver, .user_solver = reference->user_solver};
    pl_limits limits = {reference->timeout_seconds, .memory_bytes = pl_machine_memory_bytes() / 2,
                        .messages = messages.descriptor};
    char **answers = pl_keep_zeros(pool->items.count, sizeof *answers);
    pl_status again;
    bool ok = pl_collect_answers(pool, &variant, limits, answers, &again, error) &&
              pl_trim_sanitizer_report(&messages, error);
    if (ok) pl_scratch_show(&messages, SHOWN_LINES, stderr);
    for (size_t i = 0; i < pool->items.count; i++) free(answers[i]);
    pl_scratch_close(&messages);
    return ok;
}

bool pl_fail_reference(const pl_instances *in, const pl_reference *reference,
                       const pl_status *status, pl_error *error) {
    const char *file = reference->user_solver->file;
    bool has_report = status->code == PL_CRASH && *reference->user_solver->sanitizer;
    if (has_report && !show_last_words(&in->pool, reference, error)) return false;
    if (in->origin != PL_FROM_A_SIGNATURE)
        return pl_fail(error, PL_BAD_INPUT, "%s failed, so there are no right answers for %s: %s",
                       file, pl_instances_title(in), pl_explain_status(in, status));
    const char *instance =
        describe_instance(in, status->instance == PL_NO_INSTANCE ? 0 : status->instance, error);
    return pl_fail(error, PL_BAD_INPUT,
                   "%s cannot take the instance %s, which the lab drew for %s: %s. If that is a "
                   "fair input, the code has a bug; otherwise give an argument a value with --set, "
                   "or make instances that suit it with --generate",
                   file, instance, pl_instances_title(in), status->cause);
}

/* One teacher's. */
typedef struct {
    pl_lesson *lesson;
    const pl_reference *teacher;
    pl_observations evidence;
    pl_status status;
    const pl_instances *last; /* set that it was asked about */
} attempt;

static size_t sample_of(const pl_instances *in) {
    size_t most = pl_instances_are_drawn(in) ? MOST_DRAWN : MOST_READ, count = 1;
    const pl_pool_item *items = in->pool.items.items;
    while (count < most && count < in->pool.items.count && items[count].offset < ENOUGH_BYTES)
        count++;
    return count;
}

/* Each answer up to the first that fails, in the present scope. NULL on failure. */
static char **watch(attempt *a, size_t count, uint8_t fill, pl_status *status, pl_error *error) {
    a->lesson->form = (pl_answer_form){.result = PL_FORM_IS_BEING_LEARNT, .fill = fill};
    char **answers = pl_keep_zeros(a->last->pool.items.count, sizeof *answers);
    for (size_t i = count; i < a->last->pool.items.count; i++) answers[i] = pl_not_wanted;
    bool ok = pl_ask_reference(&a->last->pool, a->teacher, a->teacher->timeout_seconds, answers,
                               status, error);
    for (size_t i = 0; i < count && answers[i]; i++) pl_keep(answers[i]);
    return ok ? answers : NULL;
}

static bool note_outputs(attempt *a, pl_error *error) {
    const pl_prototype *p = a->teacher->user_solver->prototype;
    pl_calling calling;
    const char *misfit;
    if (!pl_find_calling(a->teacher->user_solver, &a->last->pool, &calling, &misfit, error))
        return false;
    for (size_t slot = 1, made = 0; !misfit && slot <= p->declared.count; slot++) {
        pl_passing own = calling.passings.slots[slot];
        a->evidence.may_change_arguments |= pl_can_be_changed(p->types[slot]);
        if (own.what == PL_A_VALUE && pl_is_output(p, slot))
            a->evidence.outputs |= UINT32_C(1) << own.of;
        if (own.what != PL_AN_OUTPUT) continue;
        a->evidence.outputs |= UINT32_C(1) << (PL_MOST_ARGUMENTS + made);
        a->evidence.types[made++] = p->types[slot];
    }
    return true;
}

static bool note_lists(attempt *a, pl_error *error) {
    pl_instance first = {0};
    bool ok = pl_pool_fetch(&a->last->pool, 0, &first, error);
    size_t place = 0;
    const char *values = ok ? first.data : "[]";
    PL_FOR_EACH_ITEM(value, values) {
        a->evidence.lists |= (uint32_t)(*value == '[') << place++;
    }
    free(first.data);
    return ok;
}

static bool observe(attempt *a, const pl_instances *in, size_t count, pl_error *error) {
    a->last = in;
    a->evidence.are_drawn &= pl_instances_are_drawn(in);
    if (!pl_pool_publish(&in->pool, error) || !note_outputs(a, error) || !note_lists(a, error))
        return false;
    char **on_zeros = watch(a, count, 0, &a->status, error);
    if (!on_zeros) return false;
    size_t answered = 0;
    while (answered < count && on_zeros[answered]) answered++;

    pl_status may_fail;
    bool makes_outputs = answered > 0 && a->evidence.outputs >> PL_MOST_ARGUMENTS;
    char **on_garbage = makes_outputs ? watch(a, answered, PL_GARBAGE, &may_fail, error) : NULL;
    if (makes_outputs && !on_garbage) return false;
    for (size_t i = 0; i < answered; i++) {
        const pl_pool_item *item = &in->pool.items.items[i];
        pl_observation call = {on_zeros[i], on_garbage ? on_garbage[i] : NULL, item->claim,
                               item->size};
        pl_push(&a->evidence.calls, call);
    }
    return true;
}

/* For most functions one call tells all. */
static bool gather(attempt *a, pl_error *error) {
    const pl_lesson *lesson = a->lesson;
    if (!observe(a, *lesson->sets.items, 1, error)) return false;
    for (size_t i = 0; i < lesson->sets.count; i++) {
        if (a->status.code != PL_OK || !pl_needs_more_evidence(&a->evidence)) break;
        if (!observe(a, lesson->sets.items[i], sample_of(lesson->sets.items[i]), error))
            return false;
    }
    return true;
}

/* One that did nothing cannot give the right answers either. */
static void put_first(const pl_workload *w, const pl_reference *teacher) {
    pl_reference *all = w->references.items;
    for (size_t i = 0; i < w->references.count; i++) {
        if (all[i].user_solver != teacher->user_solver) continue;
        pl_reference own = all[i];
        memmove(all + 1, all, i * sizeof *all);
        *all = own;
    }
}

static bool has_claims(const pl_lesson *lesson) {
    for (size_t i = 0; i < lesson->sets.count; i++)
        for (size_t j = 0; j < lesson->sets.items[i]->pool.items.count; j++)
            if (lesson->sets.items[i]->pool.items.items[j].claim) return true;
    return false;
}

static bool fail_without_answers(const attempt *a, pl_error *error) {
    const pl_definition *d = &a->teacher->user_solver->prototype->declared;
    bool was_drawn = a->last->origin == PL_FROM_A_SIGNATURE;
    return pl_fail_at(error, d->file, d->line,
                      "there is nothing to check: %s %s on instances such as %s; %s--check none "
                      "times it unchecked",
                      d->function,
                      a->evidence.outputs ? "refuses its input, or writes no output,"
                                          : "returns nothing, and changes no argument",
                      describe_instance(a->last, 0, error),
                      was_drawn ? "--set and --generate give it other instances, and " : "");
}

/* A solution for a judge may use an argument as it likes, but other code may mean the change. */
static void remark_on_unchecked_changes(const attempt *a, const pl_workload *w) {
    const pl_problem *problem = &pl_function_of(w)->problem;
    uint32_t unchecked = pl_changed_arguments(&a->evidence) & ~a->lesson->form.parts;
    if (!problem->is_drawn || !unchecked ||
        pl_has_nodes(problem->types[__builtin_ctz(unchecked)]) ||
        w->checker.method == PL_CHECK_NONE)
        return;
    pl_remark("puzzlelab: note: %s changes %s, but it returns a value, so only that is checked; "
              "to check the change, name a function that calls it and returns nothing",
              a->teacher->user_solver->prototype->declared.function,
              problem->keys[__builtin_ctz(unchecked)]);
}

/* The time would be that of the lab's ample room, and not of the instance. */
static bool check_use_of_outputs(const attempt *a, const pl_workload *w, pl_error *error) {
    const pl_definition *d = &a->teacher->user_solver->prototype->declared;
    const pl_answer_form *form = &a->lesson->form;
    pl_use_of_room use = pl_room_used_in(&a->evidence);
    if (use != PL_LEAVES_ROOM) {
        const char *advice =
            pl_text("%s fills its output up to the size that the lab passed, which was only meant "
                    "as a capacity; give that argument a value, with --set or in the instances",
                    d->function);
        if (use == PL_UPDATES_ALL_ROOM) return pl_fail_at(error, d->file, d->line, "%s", advice);
        pl_remark("puzzlelab: note: %s", advice);
    }
    if (form->reads_outputs && form->fill == 0 && w->checker.method != PL_CHECK_NONE)
        pl_remark("puzzlelab: note: %s reads its output, so all variants are checked with zeros "
                  "there; to check them with other contents, put the output in the instances",
                  d->function);
    return true;
}

static bool learn(const pl_workload *w, pl_lesson *lesson, pl_use_of_answers use, pl_error *error) {
    attempt idle = {0}, failed = {0};
    for (size_t i = 0; i < lesson->teachers.count; i++) {
        attempt a = {lesson, &lesson->teachers.items[i],
                     .evidence = {.checker = &w->checker, .are_drawn = true}};
        if (!gather(&a, error)) return false;
        if (a.evidence.calls.count > 0 && pl_infer_form(&a.evidence, &lesson->form)) {
            put_first(w, a.teacher);
            remark_on_unchecked_changes(&a, w);
            return check_use_of_outputs(&a, w, error);
        }
        attempt *first = a.status.code == PL_OK ? &idle : &failed;
        if (!first->teacher) *first = a;
    }
    lesson->form = (pl_answer_form){0};
    if (use == PL_ANSWERS_WILL_BE_SHOWN) return true;
    if (failed.teacher && failed.last->origin == PL_FROM_A_SIGNATURE &&
        failed.status.code != PL_WRONG)
        return pl_fail_reference(failed.last, failed.teacher, &failed.status, error);
    bool needs_none = w->checker.method == PL_CHECK_NONE || has_claims(lesson);
    return !idle.teacher || needs_none || fail_without_answers(&idle, error);
}

bool pl_learn_answer_form(const pl_workload *workload, pl_use_of_answers use, pl_error *error) {
    const pl_function_workload *function = pl_function_of(workload);
    if (!function || function->lesson->is_learnt) return true;
    pl_scope scope = pl_open_scope();
    function->lesson->is_learnt = learn(workload, function->lesson, use, error);
    return pl_end_scope(scope, function->lesson->is_learnt, error);
}
