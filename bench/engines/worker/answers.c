#include "bench/engines/worker/answers.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "bench/workloads/function.h"
#include "generators/problem/json.h"

static bool contradicts_itself(pl_answer_sink sink, size_t instance, const char *answer) {
    const pl_pool_item *item = &sink.pool->items.items[instance];
    return sink.from && item->answered_by && item->answered_by->user_solver == sink.from &&
           strcmp(item->answer, answer) != 0;
}

static bool take(pl_answer_sink sink, size_t instance, const char *answer, pl_error *error) {
    if (sink.collected) {
        if (!sink.collected[instance]) sink.collected[instance] = strdup(answer);
        return sink.collected[instance] || pl_fail_memory(error);
    }
    const pl_workload_methods *methods = sink.pool->workload->methods;
    const char *right = pl_right_answer(sink.pool, instance);
    bool passes;
    if (!methods->accepts(sink.pool, instance, answer, right, &passes, error)) return false;
    if (passes) return true;
    pl_status_set(sink.status, PL_WRONG, instance, "%s%s",
                  methods->complaint(sink.pool, instance, answer),
                  contradicts_itself(sink, instance, answer)
                      ? "; it gave both, so it may keep state or read beyond its arguments"
                      : "");
    sink.status->given = pl_excerpt_of(answer, right);
    return true;
}

bool pl_take_number(pl_answer_sink sink, size_t instance, int32_t answer, pl_error *error) {
    char text[16];
    snprintf(text, sizeof text, "%d", answer);
    return take(sink, instance, text, error);
}

/* Makes [2,[3,7]] of [2,[3,7,7]]. */
static void cut_to_count(char *answer) {
    char *list;
    long count = strtol(answer + 1, &list, 10);
    if (*list++ != ',' || !pl_json_is_sequence(list)) return;
    PL_FOR_EACH_ITEM(item, list) {
        if (count-- > 0) continue;
        char *end = list + (item - list) - (item > list + 1 && *list == '[');
        memcpy(end, *list == '[' ? "]]" : "\"]", 3);
        return;
    }
}

/* protocol.h has the three kinds of line. */
static bool take_line(pl_answer_sink sink, const char *line, pl_error *error) {
    if (*line == '!' || *line == '#') {
        pl_status_set(sink.status, *line == '!' ? PL_ERROR : PL_CRASH, sink.status->instance, "%s",
                      line + 1);
        return true;
    }
    char *rest;
    size_t instance = strtoul(line, &rest, 10);
    if (*rest != ' ' || instance >= sink.pool->items.count) return true;
    char *answer = rest + 1;
    if (*answer == '?') {
        pl_status_set(sink.status, PL_WRONG, instance, "answered with %s", answer + 1);
        sink.status->given = pl_text("%s", answer + 1);
        return true;
    }
    const pl_function_workload *function = pl_function_of(sink.pool->workload);
    if (function && function->lesson->form.counts_an_argument) cut_to_count(answer);
    return take(sink, instance, answer, error);
}

bool pl_take_answer_file(pl_answer_sink sink, pl_scratch *file, pl_error *error) {
    struct stat written;
    if (fstat(file->descriptor, &written) == 0 && written.st_size == 0) return true;
    char *line = NULL;
    size_t room = 0;
    bool ok = pl_scratch_rewind(file, error);
    while (ok && sink.status->code != PL_WRONG) {
        ssize_t length = getline(&line, &room, file->stream);
        if (length <= 0 || line[length - 1] != '\n') break;
        line[length - 1] = '\0';
        ok = take_line(sink, line, error);
    }
    free(line);
    pl_scratch_clear(file);
    return ok;
}
