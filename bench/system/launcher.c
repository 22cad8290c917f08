#include "bench/system/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/system/guard.h"
#include "bench/system/machine.h"
#include "bench/system/shell.h"
#include "support/number.h"

#define UNGUARDED "-"

enum { REPORT = STDERR_FILENO + 1 };

const char *const *pl_launcher_words(const pl_tool *tool, int report) {
    const char *core = tool->start == PL_GUARDED ? pl_text("%d", tool->core) : UNGUARDED;
    return pl_join_words(
        PL_WORDS("/proc/self/exe", PL_LAUNCHER_COMMAND, pl_text("%d", report), core), tool->words);
}

_Noreturn void pl_execute(const char *const *words) {
    execvp(*words, (char *const *)words);
    int cause = errno;
    dprintf(STDERR_FILENO, "%s: %s\n", *words, strerror(cause));
    _exit(cause == ENOENT ? PL_NOT_FOUND : PL_NOT_FOUND - 1);
}

static int report_to = REPORT;

static _Noreturn void end_with(const pl_launch_report *report) {
    _exit(write(report_to, report, sizeof *report) != sizeof *report);
}

/* The keeper then kills what is left. */
static _Noreturn void refuse(void) {
    end_with(&(pl_launch_report){.refused = true});
}

/* A descriptor that the user's shell left open is a file that both sides could meet. */
static void guard(int core) {
    dup3(report_to, REPORT, O_CLOEXEC);
    report_to = REPORT;
    closefrom(REPORT + 1);
    if (!pl_guard(core, refuse)) refuse();
}

static _Noreturn void launch(const char *const *words) {
    pl_launch_report report = {0};
    double began = pl_now_seconds();
    pid_t program = fork();
    if (program == 0) pl_execute(words);
    siginfo_t unused;
    if (program < 0 || waitid(P_PID, (id_t)program, &unused, WEXITED | WNOWAIT) != 0)
        _exit(PL_NOT_FOUND - 1);
    report.seconds = pl_now_seconds() - began;
    report.busiest_seconds = fmax(pl_first_thread_seconds(program), pl_busiest_guarded_seconds());
    wait4(program, &report.wait_status, 0, &report.usage);
    report.usage.ru_nvcsw -= pl_calls_let_through();
    end_with(&report);
}

bool pl_serve_as_launcher(int argc, char **argv, pl_error *error) {
    enum { DESCRIPTOR, CORE, PROGRAM };
    if (argc <= PROGRAM)
        return pl_fail(error, PL_BAD_INPUT, "only puzzlelab itself starts a launcher");
    uint64_t descriptor, core = 0;
    bool guarded = strcmp(argv[CORE], UNGUARDED) != 0;
    if (!pl_parse_whole("a descriptor", argv[DESCRIPTOR], 0, INT32_MAX, &descriptor, error) ||
        (guarded && !pl_parse_whole("a core", argv[CORE], 0, CPU_SETSIZE - 1, &core, error)))
        return false;
    report_to = (int)descriptor;
    fcntl(report_to, F_SETFD, FD_CLOEXEC);
    if (guarded) guard((int)core);
    launch((const char *const *)argv + PROGRAM);
}
