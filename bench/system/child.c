#include "bench/system/child.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench/system/interrupt.h"
#include "bench/system/machine.h"

/* As a shell reports it. */
enum { NOT_FOUND = 127 };

pid_t pl_fork_child(void) {
    pid_t parent = getpid(), child = fork();
    if (child != 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(PL_CANNOT_RUN);
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return 0;
}

int pl_reap(pid_t child) {
    int status = 0;
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

void pl_describe_end(int wait_status, char *text, size_t room) {
    if (WIFSIGNALED(wait_status))
        snprintf(text, room, "died of signal %d (%s)", WTERMSIG(wait_status),
                 strsignal(WTERMSIG(wait_status)));
    else
        snprintf(text, room, "exited with status %d", WEXITSTATUS(wait_status));
}

static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void pl_await_child(pid_t child, pl_tool *tool) {
    sigset_t ended, before;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &ended, &before);
    double deadline = pl_now_seconds() + tool->timeout_seconds;
    while (!has_ended(child) && !pl_interruption() && !tool->timed_out) {
        /* Seldom, since the tool may be timing something on this core. */
        sigtimedwait(&ended, NULL, &(struct timespec){0, 250000000});
        tool->timed_out = tool->timeout_seconds > 0 && pl_now_seconds() > deadline;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    tool->wait_status = pl_reap(child);
}

void pl_describe_tool_end(const pl_tool *tool, char *text, size_t room) {
    if (tool->timed_out)
        snprintf(text, room, "took over %g s", tool->timeout_seconds);
    else
        pl_describe_end(tool->wait_status, text, room);
}

bool pl_tool_was_missing(const pl_tool *tool) {
    return WIFEXITED(tool->wait_status) && WEXITSTATUS(tool->wait_status) == NOT_FOUND;
}

void pl_add_environment(const char *const *environment) {
    while (environment && *environment) putenv((char *)*environment++);
}

bool pl_run_tool(pl_tool *tool, pl_error *error) {
    pid_t child = pl_fork_child();
    if (child < 0)
        return pl_fail(error, PL_CANNOT_RUN, "cannot start %s: %s", *tool->words, strerror(errno));
    if (child == 0) {
        const int streams[] = {tool->in, tool->out, tool->err};
        int null = open("/dev/null", O_RDWR | O_CLOEXEC);
        for (int i = 0; i < 3; i++) dup2(streams[i] ? streams[i] : null, i);
        pl_add_environment(tool->environment);
        execvp(*tool->words, (char *const *)tool->words);
        _exit(NOT_FOUND);
    }
    pl_await_child(child, tool);
    if (tool->package && pl_tool_was_missing(tool))
        return pl_fail(error, PL_CANNOT_RUN, "%s is not installed (Debian package: %s)",
                       *tool->words, tool->package);
    return pl_not_interrupted(error);
}

bool pl_look_up(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

/* In a child, since an allocator or a profiler changes the process that loads it. */
bool pl_need_library(const char *name, const char *package, pl_error *error) {
    pid_t child = pl_fork_child();
    if (child == 0) _exit(!dlopen(name, RTLD_LAZY));
    pl_tool probe = {0};
    if (child > 0) pl_await_child(child, &probe);
    return pl_not_interrupted(error) &&
           ((child > 0 && probe.wait_status == 0) ||
            pl_fail(error, PL_CANNOT_RUN, "%s is not installed (Debian package: %s)", name,
                    package));
}
