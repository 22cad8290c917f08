#include "bench/engines/worker/answers.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "bench/build/user_solver.h"
#include "bench/system/child.h"
#include "bench/system/remark.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"
#include "generators/problem/json.h"

void pl_status_wrong(pl_status *status, const pl_pool *pool, size_t instance, int32_t answer) {
    const pl_pool_item *item = &pool->items.items[instance];
    if (item->has_expected && item->expected != item->reference)
        pl_status_set(status, PL_WRONG, instance,
                      "answered %d; the file expects %d, the reference gives %d", answer,
                      item->expected, item->reference);
    else
        pl_status_set(status, PL_WRONG, instance, "answered %d, not %d", answer, item->reference);
    status->answer = answer;
}

bool pl_answer_as_number(const char *answer, int32_t *number) {
    char *end;
    double value = strtod(answer, &end);
    if (end == answer || *end || !(value >= INT32_MIN && value <= INT32_MAX)) return false;
    *number = (int32_t)value;
    return *number == value;
}

pl_excerpt pl_excerpt_of(const char *answer, const char *other) {
    enum { SHOWN = 100, BEFORE = 30 };
    size_t alike = 0, length = strlen(answer);
    while (other && answer[alike] && answer[alike] == other[alike]) alike++;
    size_t first = length > SHOWN && alike > BEFORE ? alike - BEFORE : 0;
    pl_excerpt excerpt;
    snprintf(excerpt.text, sizeof excerpt.text, "%s%.*s%s", first ? "..." : "", SHOWN,
             answer + first, length > first + SHOWN ? "..." : "");
    pl_make_printable(excerpt.text);
    return excerpt;
}

static bool ask_checker(const pl_pool *pool, size_t index, const char *answer, const char *right,
                        bool *passes, pl_error *error) {
    enum { INSTANCE, EXPECTED, ANSWER, FILES };
    const pl_user_problem *problem = pl_problem_of(pool->generator);
    pl_scratch files[FILES] = {0};
    pl_binding paths[FILES] = {{"instance", files[INSTANCE].path, false},
                               {"expected", files[EXPECTED].path, false},
                               {"answer", files[ANSWER].path, false}};
    pl_instance instance = {0};
    bool ok = pl_pool_fetch(pool, index, &instance, error);
    for (int i = 0; ok && i < FILES; i++) {
        ok = pl_scratch_open(&files[i], error);
        if (ok && i == INSTANCE)
            pl_write_problem_instance(&problem->problem, instance.data, NULL, files[i].stream);
        else if (ok)
            fprintf(files[i].stream, "%s\n", i == ANSWER ? answer : right ? right : "null");
        ok = ok && pl_scratch_rewind(&files[i], error);
    }
    const char *command =
        ok ? pl_fill_command(problem->check, &(pl_bindings){paths, FILES, 0}, error) : NULL;
    pl_tool checker = {.words = PL_WORDS("/bin/sh", "-c", command),
                       .watched = true,
                       .timeout_seconds = problem->timeout_seconds,
                       .folder = problem->folder};
    ok = command && pl_run_tool(&checker, error) &&
         (!(pl_tool_was_missing(&checker) || checker.ending.breach) ||
          pl_fail(error, PL_BAD_INPUT, "--check %s", pl_describe_end(&checker)));
    *passes = checker.ending.wait_status == 0;
    /* It may be the checker that is broken. */
    static bool told;
    if (ok && !*passes && *checker.ending.tails[0] && !told)
        pl_remark("puzzlelab: note: --check %s", pl_describe_end(&checker));
    told |= !*passes;
    for (int i = 0; i < FILES; i++) pl_scratch_close(&files[i]);
    free(instance.data);
    return ok;
}

const pl_names pl_check_words = {{[PL_EXACT] = "exact",
                                  [PL_UNORDERED] = "unordered",
                                  [PL_NESTED] = "unordered-nested",
                                  [PL_CLOSE] = "close",
                                  "none"},
                                 5};

bool pl_answer_passes(const pl_pool *pool, size_t instance, const char *answer, const char *right,
                      bool *passes, pl_error *error) {
    const char *check = pl_problem_of(pool->generator)->check;
    char key[24];
    snprintf(key, sizeof key, "%" PRIx64,
             (uint64_t)XXH3_64bits_withSeed(answer, strlen(answer), instance));
    *passes = strcmp(check, "none") == 0 || json_object_get(pool->accepted, key);
    if (*passes) return true;
    size_t how = 0;
    while (how < pl_check_words.count && strcmp(check, pl_check_words.names[how]) != 0) how++;
    if (how < pl_check_words.count)
        *passes = !right || pl_json_alike(answer, right, (pl_likeness)how);
    else if (!ask_checker(pool, instance, answer, right, passes, error))
        return false;
    if (*passes) json_object_set_new_nocheck(pool->accepted, key, json_true());
    return true;
}

static bool check_answer(const pl_pool *pool, size_t instance, const char *answer,
                         pl_status *status, pl_error *error) {
    const pl_pool_item *item = &pool->items.items[instance];
    const char *right = pl_right_text(item);
    int32_t number;
    bool passes = false;
    if (pool->generator->problem) {
        if (!pl_answer_passes(pool, instance, answer, right, &passes, error)) return false;
        if (!passes && right)
            pl_status_set(
                status, PL_WRONG, instance, "answered %s, %s %s as %.160s has it",
                pl_excerpt_of(answer, right).text,
                pl_json_alike(answer, right, PL_EXACT) ? "which --check refuses, even" : "not",
                pl_excerpt_of(right, answer).text, item->answer ? item->answered_by : "the file");
        else if (!passes)
            pl_status_set(status, PL_WRONG, instance, "answered %s, which --check refuses",
                          pl_excerpt_of(answer, NULL).text);
    } else if (!pl_answer_as_number(answer, &number)) {
        pl_status_set(status, PL_WRONG, instance, "answered %s, not %d",
                      pl_excerpt_of(answer, NULL).text, pl_right_answer(item));
        status->answer = PL_OUT_OF_MEMORY;
    } else if (!(passes = number == pl_right_answer(item))) {
        pl_status_wrong(status, pool, instance, number);
    }
    if (!passes)
        snprintf(status->given, sizeof status->given, "%s", pl_excerpt_of(answer, right).text);
    return true;
}

bool pl_take_answers(pl_scratch *file, const pl_pool *pool, char **collected, pl_status *status,
                     pl_error *error) {
    struct stat written;
    if (fstat(file->descriptor, &written) == 0 && written.st_size == 0) return true;
    char *line = NULL, *answer;
    size_t room = 0;
    bool ok = pl_scratch_rewind(file, error);
    for (ssize_t length; ok && status->code != PL_WRONG &&
                         (length = getline(&line, &room, file->stream)) > 0 &&
                         line[length - 1] == '\n';) {
        line[length - 1] = '\0';
        size_t instance = strtoul(line, &answer, 10);
        if (*line == '!' || *line == '#')
            pl_status_set(status, *line == '!' ? PL_ERROR : PL_CRASH, status->instance, "%s",
                          line + 1);
        else if (*answer++ != ' ' || instance >= pool->items.count)
            continue;
        else if (!collected)
            ok = check_answer(pool, instance, answer, status, error);
        else if (!collected[instance])
            ok = (collected[instance] = strdup(answer)) || pl_fail_memory(error);
    }
    free(line);
    pl_scratch_clear(file);
    return ok;
}
