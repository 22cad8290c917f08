#include "bench/system/output.h"

#include <stdlib.h>
#include <string.h>

bool pl_read_tool(pl_tool *tool, pl_scratch *output, pl_error *error) {
    if (!pl_scratch_open(output, error)) return false;
    tool->out = output->descriptor;
    return pl_run_tool(tool, error) && pl_scratch_rewind(output, error);
}

const char *pl_ask_tool(pl_tool *tool, pl_error *error) {
    pl_scratch output = {0};
    bool ok = pl_read_tool(tool, &output, error);
    const char *line = ok ? pl_next_line(output.stream) : NULL;
    pl_scratch_close(&output);
    return ok && !line ? "" : line;
}

const char *pl_next_line(FILE *stream) {
    char *line = NULL;
    bool found = getline(&line, &(size_t){0}, stream) > 0;
    const char *kept = found ? pl_text("%.*s", (int)strcspn(line, "\n"), line) : NULL;
    free(line);
    return kept;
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
