/* What the lock's solver files offer to its list, and to `auto`. */
#ifndef PL_SOLVERS_LOCK_KERNELS_H
#define PL_SOLVERS_LOCK_KERNELS_H

#include "solvers/lock/lock.h"

extern const pl_kernel pl_lock_reference, pl_lock_bfs_hashset, pl_lock_bfs_bitset,
    pl_lock_bidirectional, pl_lock_astar, PL_EACH_ISA(pl_lock_wave), PL_EACH_ISA(pl_lock_auto);

int32_t pl_lock_path(const void *instance, pl_path *path);

#define PL_LOCK_GAVE_UP (-2)

enum { PL_LOCK_MOST_TURNS = 2 * PL_LOCK_MAX_WHEELS }; /* from one code */

/* A* between two live codes. `closed` starts as the bitset of dead codes. If the search outgrows
 * the `room` entries of `codes` or the detour, it puts `closed` back as it was and returns
 * PL_LOCK_GAVE_UP. */
int32_t pl_lock_astar_search(uint32_t wheels, uint32_t from, uint32_t to, uint64_t *closed,
                             uint32_t *codes, uint32_t room, int32_t longest_detour,
                             uint64_t *states);

/* The wave between live ends, given the dead codes as dead_marks.h has them, which it spoils. It
 * may give up on an answer above `most_moves`, and never gives one. It needs no more workspace
 * than the `wave` kernel asks for. */
typedef int32_t pl_lock_wave_fn(const pl_lock *lock, uint64_t *dead, int32_t most_moves,
                                void *workspace, uint64_t *states);
pl_lock_wave_fn PL_EACH_ISA(pl_lock_wave_search);

/* The same on four wheels, and only for AVX-512. It leaves the marks alone, and has a limit of its
 * own. */
enum { PL_MOST_REGISTER_MOVES = 32 };
int32_t PL_THIS_ISA(pl_lock_register_wave)(const pl_lock *lock, const uint64_t *dead,
                                           int32_t most_moves, uint64_t *states);

#endif
