#include "bench/workloads/function.h"

#include <inttypes.h>
#include <xxhash.h>

#include "bench/system/remark.h"
#include "bench/system/scratch.h"
#include "bench/workloads/pool.h"
#include "generators/problem/json.h"

static bool valid(const pl_workload *w, const pl_instance *instance) {
    (void)w;
    const char *text = instance->data;
    return instance->bytes > 2 && *text == '[' && !text[instance->bytes - 1];
}

/* Of the longest argument. */
static uint32_t size_of(const pl_workload *w, const void *instance) {
    (void)w;
    size_t most = 1;
    PL_FOR_EACH_ITEM(argument, (const char *)instance) {
        size_t length = pl_json_is_sequence(argument) ? pl_json_length(argument) : 1;
        if (length > most) most = length;
    }
    return (uint32_t)most;
}

static uint64_t states_at(const pl_workload *w, uint32_t size) {
    (void)w;
    return size ? size : 1;
}

static const char *no_limits(const pl_workload *w, const void *instance) {
    (void)w, (void)instance;
    return NULL;
}

static pl_simplification simplify(const pl_workload *w, pl_instance *instance, size_t step) {
    return pl_simplify_arguments(&((const pl_function_workload *)w)->problem, instance, step);
}

static void write_instance(const pl_workload *w, const void *instance, const char *expected,
                           FILE *out) {
    pl_write_problem_instance(&((const pl_function_workload *)w)->problem, instance, expected, out);
}

static bool show(const pl_workload *w, const pl_signature *signature, const void *instance,
                 FILE *out, pl_error *error) {
    (void)signature, (void)error;
    write_instance(w, instance, NULL, out);
    return true;
}

static bool explain_nothing(const pl_workload *w, const void *instance, FILE *out,
                            pl_error *error) {
    (void)w, (void)instance, (void)out, (void)error;
    return true;
}

/* Close the files even if this fails. */
static bool write_for_checker(const pl_pool *pool, size_t index, const char *answer,
                              const char *right, pl_scratch files[PL_CHECKED_FILES],
                              pl_error *error) {
    for (int i = 0; i < PL_CHECKED_FILES; i++)
        if (!pl_scratch_open(&files[i], error)) return false;
    pl_instance instance = {0};
    bool ok = pl_pool_fetch(pool, index, &instance, error);
    if (ok) write_instance(pool->workload, instance.data, NULL, files[PL_INSTANCE_FILE].stream);
    free(instance.data);
    fprintf(files[PL_EXPECTED_FILE].stream, "%s\n", right ? right : "null");
    fprintf(files[PL_ANSWER_FILE].stream, "%s\n", answer);
    for (int i = 0; ok && i < PL_CHECKED_FILES; i++) ok = pl_scratch_rewind(&files[i], error);
    return ok;
}

static bool ask_checker(const pl_pool *pool, size_t index, const char *answer, const char *right,
                        bool *passes, pl_error *error) {
    static bool refused_before;
    pl_scratch files[PL_CHECKED_FILES] = {0};
    const char *const paths[PL_CHECKED_FILES] = {files[0].path, files[1].path, files[2].path};
    pl_finding finding;
    bool ok = write_for_checker(pool, index, answer, right, files, error) &&
              pl_run_checker(&pool->workload->checker, paths, &finding, error);
    for (int i = 0; i < PL_CHECKED_FILES; i++) pl_scratch_close(&files[i]);
    if (!ok) return false;
    if (finding.outcome == PL_CHECKER_BROKE)
        return pl_fail(error, PL_BAD_INPUT, "--check %s", finding.how);

    *passes = finding.outcome == PL_ACCEPTED;
    /* It may be the checker that is wrong. */
    if (!*passes && finding.complained && !refused_before)
        pl_remark("puzzlelab: note: --check %s", finding.how);
    refused_before |= !*passes;
    return true;
}

static bool accepts(const pl_pool *pool, size_t index, const char *answer, const char *right,
                    bool *passes, pl_error *error) {
    const pl_checker *checker = &pool->workload->checker;
    const pl_pool_item *item = &pool->items.items[index];
    const char *claim = item->claim_is_loose ? item->claim : NULL;
    char key[24];
    snprintf(key, sizeof key, "%" PRIx64,
             (uint64_t)XXH3_64bits_withSeed(answer, strlen(answer), index));
    *passes = checker->method == PL_CHECK_NONE || json_object_get(pool->accepted, key);
    if (*passes) return true;

    if (checker->method != PL_CHECK_BY_COMMAND)
        *passes = !right || pl_values_agree(checker, answer, right) ||
                  (right == claim && pl_json_alike(answer, claim, PL_AS_CLAIMED)) ||
                  (answer == claim && pl_json_alike(right, claim, PL_AS_CLAIMED));
    else if (!ask_checker(pool, index, answer, right, passes, error))
        return false;
    if (*passes) json_object_set_new_nocheck(pool->accepted, key, json_true());
    return true;
}

static const char *complaint(const pl_pool *pool, size_t index, const char *answer) {
    const pl_pool_item *item = &pool->items.items[index];
    const char *right = pl_right_answer(pool, index), *given = pl_excerpt_of(answer, right);
    if (!right) return pl_text("answered %s, which --check refuses", given);
    return pl_text(
        "answered %s, %s %s (the answer from %.160s)%s", given,
        pl_json_alike(answer, right, PL_EXACT) ? "which --check refuses, though it equals" : "not",
        pl_excerpt_of(right, answer), item->answer ? item->answered_by->solver->name : "the file",
        pl_check_that_would_pass(&pool->workload->checker, answer, right));
}

static const pl_workload_methods methods = {
    .instances_are_arguments = true,
    .valid = valid,
    .size = size_of,
    .states = states_at,
    .beyond_limits = no_limits,
    .simplify = simplify,
    .accepts = accepts,
    .complaint = complaint,
    .write = write_instance,
    .show = show,
    .explain = explain_nothing,
};

pl_function_workload *pl_new_function_workload(const char *const *functions, pl_checker checker) {
    static const pl_solver none[1];
    pl_function_workload *f = pl_keep_zeros(1, sizeof *f);
    f->workload = (pl_workload){
        &methods,        *functions,         .names_one_of_many = functions[1] != NULL,
        .solvers = none, .can_shrink = true, .checker = checker};
    f->problem = (pl_problem){.signature.name = *functions, .functions = functions};
    f->lesson = pl_keep_zeros(1, sizeof *f->lesson);
    return f;
}

const pl_function_workload *pl_function_of(const pl_workload *workload) {
    return workload->methods == &methods ? (const pl_function_workload *)workload : NULL;
}
