#include "bench/system/child.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/system/files.h"
#include "bench/system/interrupt.h"
#include "bench/system/keeper.h"
#include "bench/system/text.h"

enum { WAIT_MS = 250, MOST_LAST_WORDS = 200 };

bool pl_start_tool(pl_tool *tool, pl_error *error) {
    int sockets[2];
    tool->ending = (pl_ending){.wait_status = SIGKILL};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0) {
        pid_t keeper = fork();
        if (keeper == 0) pl_become_keeper(tool, sockets[1]);
        close(sockets[1]);
        tool->keeper = keeper;
        tool->socket = sockets[0];
        if (keeper > 0 && recv(tool->socket, &tool->id, sizeof tool->id, 0) > 0) return true;
        if (keeper > 0) waitpid(keeper, NULL, 0);
        close(sockets[0]);
        tool->keeper = 0;
        if (keeper > 0) errno = EAGAIN;
    }
    return pl_fail_to(error, "start", "a process");
}

bool pl_await_tool(pl_tool *tool, pl_error *error) {
    while (poll(&(struct pollfd){tool->socket, POLLIN, 0}, 1, pl_wait_ms(WAIT_MS)) <= 0)
        if (!pl_not_interrupted(error)) return false;
    recv(tool->socket, &tool->ending, sizeof tool->ending, 0);
    return !pl_interruption() || pl_not_interrupted(error);
}

void pl_stop_tool(pl_tool *tool) {
    if (!tool->keeper) return;
    shutdown(tool->socket, SHUT_WR);
    recv(tool->socket, &tool->ending, sizeof tool->ending, 0);
    waitpid(tool->keeper, NULL, 0);
    close(tool->socket);
    tool->id = tool->keeper = 0;
}

bool pl_tool_lives_on(const pl_tool *tool) {
    return tool->keeper && poll(&(struct pollfd){tool->socket, POLLIN, 0}, 1, 0) == 0;
}

static bool fail_as_missing(const char *name, const char *package, pl_error *error) {
    return pl_fail_as(error, PL_CANNOT_RUN, PL_NOT_INSTALLED,
                      "%s is not installed (Debian package: %s)", name, package);
}

bool pl_run_tool(pl_tool *tool, pl_error *error) {
    bool ok = pl_start_tool(tool, error) && pl_await_tool(tool, error);
    pl_stop_tool(tool);
    return ok && (!tool->package || !pl_tool_was_missing(tool) ||
                  fail_as_missing(*tool->words, tool->package, error));
}

bool pl_tool_was_missing(const pl_tool *tool) {
    return tool->ending.wait_status == W_EXITCODE(PL_NOT_FOUND, 0);
}

/* The last line that says something, or "". Standard output may well be no text. */
static const char *last_words(const char *tail) {
    size_t stop = strlen(tail);
    while (stop > 0 && strchr(" \t\r\n", tail[stop - 1])) stop--;
    size_t start = stop;
    while (start > 0 && stop - start < MOST_LAST_WORDS && !strchr("\r\n", tail[start - 1])) start--;
    return strpbrk(tail, "\1\2\3\4") ? "" : pl_text("%.*s", (int)(stop - start), tail + start);
}

static const char *manner_of_end(const pl_tool *tool) {
    const pl_ending *e = &tool->ending;
    int status = e->wait_status;
    if (e->breach == PL_TIMED_OUT) return pl_text("took over %g s", tool->timeout_seconds);
    if (e->breach == PL_OVER_MEMORY)
        return pl_text("needs over %.0f MiB (--memory)", (double)tool->memory_bytes / (1 << 20));
    if (e->breach == PL_FLOODED)
        return pl_text("flooded its output, past %d GiB",
                       !tool->out && e->output_bytes >> 30 >= PL_MOST_OUTPUT_GIB
                           ? PL_MOST_OUTPUT_GIB
                           : PL_MOST_KEPT_GIB);
    if (e->breach == PL_OUTPUT_LOST) return "printed more than could be kept";
    if (WIFSIGNALED(status))
        return pl_text("died of signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    if (e->breach == PL_LEFT_RUNNING && status == 0)
        return "returned while a process that it started was still running";
    return pl_text("exited with status %d", WEXITSTATUS(status));
}

const char *pl_describe_end(const pl_tool *tool) {
    const char *said = last_words(tool->ending.tails[0]);
    if (!*said) said = last_words(tool->ending.tails[1]);
    return *said ? pl_printable(pl_text("%s, after '%s'", manner_of_end(tool), said))
                 : manner_of_end(tool);
}

bool pl_look_up(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

bool pl_need_program(const char *name, const char *package, pl_error *error) {
    return pl_find_on_path(name) || fail_as_missing(name, package, error);
}

static void try_to_load(void *name) {
    _exit(!dlopen(name, RTLD_LAZY));
}

/* In a child, since an allocator or a profiler changes the process that loads it. */
bool pl_need_library(const char *name, const char *package, pl_error *error) {
    pl_tool probe = {.enter = try_to_load, .context = (void *)name};
    return pl_run_tool(&probe, error) &&
           (probe.ending.wait_status == 0 || fail_as_missing(name, package, error));
}
