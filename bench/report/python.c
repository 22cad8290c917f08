#include "bench/report/python.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/scratch.h"

/* scripts/draw_report.py and scripts/report/, as a zip file that Python runs. */
extern const char pl_file_python_report[];
extern const unsigned long pl_file_python_report_bytes;

/* The first python3 on PATH is not always the one that has the system's packages. */
static bool find_python(const char **python, pl_error *error) {
    static const char probe[] =
        "import importlib.util as u, sys\n"
        "sys.exit(not all(map(u.find_spec, ['jinja2', 'matplotlib', 'pandas'])))";
    for (const char *search = getenv("PATH"); (*python = pl_next_on_path(&search, "python3"));) {
        pl_tool test = {.words = PL_WORDS(*python, "-c", probe)};
        if (!pl_run_tool(&test, error)) return false;
        if (test.ending.wait_status == 0) return true;
    }
    return pl_fail(error, PL_CANNOT_RUN,
                   "no python3 on PATH has what reports need (Debian packages: "
                   "python3-matplotlib python3-pandas python3-jinja2)");
}

/* The script prints the cause of a failure that it expected, and exits with the status for it. */
static bool check_end(const pl_tool *script, const char *cause, pl_error *error) {
    if (script->ending.wait_status == 0) return true;
    bool bad_input = WIFEXITED(script->ending.wait_status) &&
                     WEXITSTATUS(script->ending.wait_status) == PL_BAD_INPUT;
    return pl_fail(error, bad_input ? PL_BAD_INPUT : PL_CANNOT_RUN, "cannot draw the report: %s",
                   *cause ? cause : pl_describe_end(script));
}

bool pl_draw_report(const json_t *data, const char *folder, pl_error *error) {
    const char *python;
    if (!find_python(&python, error)) return false;
    pl_scratch script = {0}, given = {0};
    bool ok = pl_scratch_open(&script, error) && pl_scratch_open(&given, error);
    if (ok) {
        fwrite(pl_file_python_report, 1, pl_file_python_report_bytes, script.stream);
        json_dumpf(data, given.stream, JSON_COMPACT);
        ok = pl_scratch_rewind(&script, error) && pl_scratch_rewind(&given, error);
    }
    pl_tool drawing = {.words = PL_WORDS(python, "-B", script.path, folder),
                       .in = given.descriptor,
                       .err = STDERR_FILENO};
    const char *said = ok ? pl_ask_tool(&drawing, error) : NULL;
    pl_scratch_close(&script);
    pl_scratch_close(&given);
    return said && check_end(&drawing, said, error);
}
