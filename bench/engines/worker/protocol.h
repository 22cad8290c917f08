/* What a driver and a worker say to each other.
 *
 * The driver runs `puzzlelab worker PUZZLE SOLVER ISA SOCKET POOL SCOREBOARD [LIBRARY...]`, in
 * which the three before the libraries are open descriptors. The worker sends a greeting, and then
 * one reply for each request, until the socket closes. A driver may meet workers of other builds:
 * messages may be added, but a change to one or to the pool's layout needs a new version, and the
 * greeting always opens with the same two fields.
 *
 * For a solution, PUZZLE is PL_ANY_PROBLEM, SOLVER is the path of a file to append to, and the
 * pool's instances are arguments as JSON lists, and the environment says how to call it
 * (calling.h). The driver checks the answers, so before each reply the worker adds a line "INSTANCE
 * JSON" for each one, or "INSTANCE ?WHAT" for one that is wrong whatever is right, such as a cycle.
 * While timing it leaves out those that it has given before. A worker that gives up adds "!CAUSE"
 * if the arguments do not suit, or "#CAUSE" for an exception, and ends. */
#ifndef PL_BENCH_ENGINES_WORKER_PROTOCOL_H
#define PL_BENCH_ENGINES_WORKER_PROTOCOL_H

#include <stddef.h>
#include <stdint.h>

#define PL_PROTOCOL_MAGIC UINT32_C(0x6b726f77)
#define PL_PROTOCOL_VERSION 1
#define PL_ANY_PROBLEM "-"
#define PL_WATCH_VARIABLE "PUZZLELAB_WATCH_STATE"
#define PL_NO_SET_UP UINT32_MAX

typedef struct {
    uint32_t magic, version;
    uint64_t workspace_bytes; /* the most for any instance; UINT64_MAX if one is declined */
} pl_greeting;

enum {
    PL_ANSWER, /* solve each instance once, counting states; answers go on the scoreboard */
    PL_ANSWER_POISONED, /* the same without counting, and with garbage in the workspace */
    PL_TIME,            /* time passes over the instances, checking against the pool's answers */
    PL_PROFILE_CPU,     /* the same under a profiler, until it has `passes` samples */
    PL_PROFILE_HEAP,    /* one such pass under the heap profiler */

    /* Only of a user's solver in this build's worker, with PL_WATCH_VARIABLE in its environment.
     * That names an instance, or is PL_NO_SET_UP. The worker calls its solver on it as it starts,
     * and keeps track of the solver's lasting state from there. */
    PL_DIGEST,     /* hash that state */
    PL_FIRST_CALL, /* time a repeated call, and then one with that state as it was at the start */

    PL_GET_READY, /* only of a compiled solution: make the first calls, which are not to be timed */
};

/* A worker that was given several libraries finds the number of one in an action's high half. */
enum { PL_LIBRARY_SHIFT = 16 };

typedef struct {
    uint32_t action, first, count, passes;
} pl_request;

/* Of the state that the worker can put back as it was, and of the rest. */
typedef struct {
    uint64_t restorable, rest;
} pl_digest;

typedef struct {
    uint64_t real_ns;
    uint32_t out_of_memory, cannot_profile;

    /* From those that time, and the first three from a profile too. */
    uint32_t wrong, wrong_instance;
    int32_t wrong_answer;
    uint16_t preempted, slept; /* whether it lost the core to another process, or gave it up */

    union {
        uint64_t cpu_ns;     /* from PL_TIME */
        uint64_t again_ns;   /* from PL_FIRST_CALL, where `real_ns` is the first call's */
        uint64_t held_bytes; /* as `memory_bytes`, but with all that earlier calls have left */
    };
    union {
        /* From the two that answer. */
        struct {
            uint64_t states;       /* their sum, or UINT64_MAX if the solver cannot tell */
            uint64_t memory_bytes; /* peak resident in a call, with what loading the solver took */
        };
        pl_digest digest;
    };
} pl_reply;

/* Shared memory, which the driver can still read after a worker has hung or died. */
typedef struct {
    volatile uint64_t solves_begun; /* in the present request */
    int32_t answers[];              /* by instance */
} pl_scoreboard;

static inline size_t pl_scoreboard_bytes(size_t instances) {
    return sizeof(pl_scoreboard) + instances * sizeof(int32_t);
}

#endif
