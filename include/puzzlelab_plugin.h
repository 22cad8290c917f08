/* puzzlelab's plug-in interface: all that a solver in a shared library needs.
 *
 *     cc -O2 -shared -fPIC -I include mine.c -o mine.so
 *     puzzlelab bench --plugin mine.so
 *
 * Solvers only compute: no printing, clocks or exits, and nothing kept between two solves. An
 * instance is one flat, read-only block, in one of the forms below. This header is C11 and C++11.
 */
#ifndef PUZZLELAB_PLUGIN_H
#define PUZZLELAB_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

/* Raised by any change that would break a library built against this header. */
#define PL_PLUGIN_VERSION 1

/* Answers that are not lengths. */
#define PL_NO_PATH (-1)
#define PL_OUT_OF_MEMORY INT32_MIN

#define PL_DECLINED SIZE_MAX
#define PL_WORKSPACE_ALIGNMENT 64

typedef struct {
    /* The scratch memory that `solve` needs for this instance, or PL_DECLINED. Not timed. */
    size_t (*workspace_bytes)(const void *instance);

    /* Returns the length of a shortest path, PL_NO_PATH or PL_OUT_OF_MEMORY. The host owns
     * `workspace`, which is aligned to PL_WORKSPACE_ALIGNMENT and may hold anything. `states` is
     * NULL while the clock runs; otherwise a solver that can tell stores there how many states it
     * reached. */
    int32_t (*solve)(const void *instance, void *workspace, uint64_t *states);
} pl_kernel;

typedef struct {
    const char *puzzle, *name;
    pl_kernel kernel;
} pl_plugin_solver;

/* `version` comes first in every version. */
typedef struct {
    uint32_t version, solver_count;
    const pl_plugin_solver *solvers;
} pl_plugin;

#ifdef __cplusplus
#define PL_PLUGIN_LINKAGE extern "C"
#else
#define PL_PLUGIN_LINKAGE extern
#endif

/* A library says this once, given its array of pl_plugin_solver. */
#define PL_EXPORT_PLUGIN(array)                                                                    \
    PL_PLUGIN_LINKAGE __attribute__((visibility("default"))) const pl_plugin puzzlelab_plugin;     \
    const pl_plugin puzzlelab_plugin = {PL_PLUGIN_VERSION, sizeof(array) / sizeof *(array), array}

/* "lock". A code is its digits read as a decimal number. A dead start or target has no path. */
typedef struct {
    uint32_t wheels, start, target, dead_count;
    uint32_t dead[]; /* in any order, perhaps with repeats */
} pl_lock;

/* "conveyor". An arrow's opposite differs from it in the low bit. */
enum { PL_RIGHT, PL_LEFT, PL_DOWN, PL_UP, PL_ARROWS };

typedef struct {
    uint32_t row, column;
} pl_cell;

typedef struct {
    uint32_t rows, columns;
    pl_cell start, end;
    uint8_t arrows[]; /* row by row, from the top */
} pl_conveyor;

/* "snakes". Squares are numbered from 0 here, and from 1 in files and paths. */
enum { PL_NO_JUMP = -1 };

typedef struct {
    uint32_t side;
    int32_t jumps[]; /* in playing order: a square, or PL_NO_JUMP. None leaves the last square. */
} pl_snakes;

#endif
