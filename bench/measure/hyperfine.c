#include "bench/measure/hyperfine.h"

#include "bench/system/output.h"
#include "bench/system/text.h"

static pl_tool hyperfine(const char *const *words) {
    return (pl_tool){.words = words, .package = "hyperfine"};
}

bool pl_need_hyperfine(pl_error *error) {
    pl_tool probe = hyperfine((const char *[]){"hyperfine", "--version", NULL});
    return pl_run_tool(&probe, error);
}

static bool read_result(const json_t *result, uint32_t runs, pl_timed_command *command,
                        pl_error *error) {
    command->failed = false;
    for (uint32_t run = 0; run < runs; run++) {
        const json_t *status = json_array_get(json_object_get(result, "exit_codes"), run);
        command->failed |= !json_is_integer(status) || json_integer_value(status) != 0;
        command->ns[run] =
            1e9 * json_number_value(json_array_get(json_object_get(result, "times"), run));
        if (command->ns[run] < 1)
            return pl_fail(error, PL_CANNOT_RUN, "hyperfine's results cannot be read");
    }
    return true;
}

bool pl_run_hyperfine(pl_timed_command *commands, size_t count, uint32_t runs,
                      double timeout_seconds, pl_error *error) {
    pl_scratch results = {0};
    if (!pl_scratch_open(&results, error)) return false;
    char number[16];
    snprintf(number, sizeof number, "%u", runs);
    const char *words[16 + PL_MOST_VARIANTS] = {"hyperfine",     "--shell=none", "--ignore-failure",
                                                "--style=none",  "--runs",       number,
                                                "--export-json", results.path,   "--"};
    const char **next = words;
    while (*next) next++;
    for (size_t i = 0; i < count; i++) next[i] = commands[i].command;
    pl_tool timer = hyperfine(words);
    timer.timeout_seconds = timeout_seconds * runs * (double)count;
    pl_ending ending;
    bool ok = pl_watch_tool(&timer, &ending, error) &&
              (timer.wait_status == 0 ||
               pl_fail(error, timer.timed_out ? PL_VERDICT_AGAINST : PL_CANNOT_RUN, "hyperfine %s",
                       ending.text));
    json_t *root = ok ? json_loadf(results.stream, 0, NULL) : NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_result(json_array_get(json_object_get(root, "results"), i), runs, &commands[i],
                         error);
    json_decref(root);
    pl_scratch_close(&results);
    return ok;
}

char *pl_quote_command(const char *const *words) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (const char *const *word = words; out && *word; word++) {
        if (word != words) fputc(' ', out);
        pl_print_quoted(*word, out);
    }
    if (out) fclose(out);
    return text;
}
