/* Other processes, none of which may outlive this one. */
#ifndef PL_BENCH_SYSTEM_CHILD_H
#define PL_BENCH_SYSTEM_CHILD_H

#include <sys/types.h>

#include "generators/support/error.h"

/* Like fork. The child dies with its parent, and has a process group of its own, so that Ctrl-C
 * reaches only the parent and is not taken for a crash. */
pid_t pl_fork_child(void);

/* Ends the child and whatever it started, and returns its wait status. */
int pl_reap(pid_t child);

/* Such as "exited with status 3". */
void pl_describe_end(int wait_status, char *text, size_t room);

typedef struct {
    const char *const *words;       /* the command, ending at NULL; no shell reads it */
    const char *package;            /* the Debian package to name if it is missing */
    int in, out, err;               /* descriptors; 0 stands for /dev/null */
    double timeout_seconds;         /* 0 for none */
    const char *const *environment; /* NAME=VALUE to add, ending at NULL; may be NULL */

    int wait_status;
    bool timed_out;
} pl_tool;

/* For a child, before it becomes another program. Takes what a pl_tool does. */
void pl_add_environment(const char *const *environment);

/* Runs the tool to its end. Fails only if it cannot be started, or on an interruption. */
bool pl_run_tool(pl_tool *tool, pl_error *error);

/* Waits for a child under the tool's time limit, reaps it, and fills in how it ended. */
void pl_await_child(pid_t child, pl_tool *tool);

/* The same as pl_describe_end for a tool that has ended, or that ran out of time. */
void pl_describe_tool_end(const pl_tool *tool, char *text, size_t room);

/* Whether a shell would have said that there is no such command. */
bool pl_tool_was_missing(const pl_tool *tool);

/* Like dlsym, given the address of a function pointer. */
bool pl_look_up(void *library, const char *name, void *function);

/* Fails, naming the package, unless the shared library can be loaded. */
bool pl_need_library(const char *name, const char *package, pl_error *error);

#endif
