#include "bench/system/output.h"

#include <stdlib.h>
#include <string.h>

bool pl_read_tool(pl_tool *tool, pl_scratch *output, pl_error *error) {
    if (!pl_scratch_open(output, error)) return false;
    tool->out = output->descriptor;
    return pl_run_tool(tool, error) && pl_scratch_rewind(output, error);
}

static const char *next_record(FILE *stream, char ending) {
    char *record = NULL;
    ssize_t length = getdelim(&record, &(size_t){0}, ending, stream);
    if (length > 0 && record[length - 1] == ending) record[length - 1] = '\0';
    const char *kept = length > 0 ? pl_text("%s", record) : NULL;
    free(record);
    return kept;
}

bool pl_read_records(pl_tool *tool, char ending, pl_texts *records, pl_error *error) {
    pl_scratch output = {0};
    bool ok = pl_read_tool(tool, &output, error);
    for (const char *record; ok && (record = next_record(output.stream, ending));)
        pl_push(records, record);
    pl_scratch_close(&output);
    return ok;
}

const char *pl_ask_tool(pl_tool *tool, pl_error *error) {
    pl_scratch output = {0};
    bool ok = pl_read_tool(tool, &output, error);
    const char *line = ok ? pl_next_line(output.stream) : NULL;
    pl_scratch_close(&output);
    return ok && !line ? "" : line;
}

const char *pl_next_line(FILE *stream) {
    return next_record(stream, '\n');
}

bool pl_need_hyperfine(pl_error *error) {
    static bool known;
    if (known) return true;
    pl_tool asker = {PL_WORDS("hyperfine", "--version"), "hyperfine", .watched = true,
                     .timeout_seconds = 10};
    if (!pl_run_tool(&asker, error)) return false;
    const char *said = asker.ending.tails[1], *one = strstr(said, "hyperfine 1.");
    known = !strstr(said, "hyperfine 0.") &&
            (!one || strtol(one + strlen("hyperfine 1."), NULL, 10) >= 13);
    return known ||
           pl_fail(error, PL_CANNOT_RUN, "%.*s is too old; version 1.13 or later is needed",
                   (int)strcspn(said, "\n"), said);
}
