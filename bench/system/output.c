#include "bench/system/output.h"

#include <string.h>

bool pl_read_tool(pl_tool *tool, pl_scratch *output, pl_error *error) {
    if (!pl_scratch_open(output, error)) return false;
    tool->out = output->descriptor;
    return pl_run_tool(tool, error) && pl_scratch_rewind(output, error);
}

bool pl_ask_tool(pl_tool *tool, char answer[PATH_MAX], pl_error *error) {
    pl_scratch output = {0};
    *answer = '\0';
    bool ok = pl_read_tool(tool, &output, error);
    if (ok) pl_next_line(output.stream, answer, PATH_MAX);
    pl_scratch_close(&output);
    return ok;
}

bool pl_watch_tool(pl_tool *tool, pl_ending *ending, pl_error *error) {
    pl_scratch said = {0};
    bool ok = pl_scratch_open(&said, error);
    tool->err = said.descriptor;
    ok = ok && pl_run_tool(tool, error) && pl_scratch_rewind(&said, error);
    pl_describe_tool_end(tool, ending->text, sizeof ending->text);
    size_t used = strlen(ending->text);
    for (char line[256];
         ok && tool->wait_status != 0 && pl_next_line(said.stream, line, sizeof line);)
        if (*line) snprintf(ending->text + used, sizeof ending->text - used, ", after '%s'", line);
    pl_scratch_close(&said);
    return ok;
}

bool pl_next_line(FILE *stream, char *line, size_t room) {
    size_t length = 0;
    int byte;
    while ((byte = getc(stream)) != EOF && byte != '\n')
        if (length + 1 < room) line[length++] = (char)byte;
    line[length] = '\0';
    return byte != EOF || length > 0;
}
