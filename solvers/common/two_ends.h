/* The two queues of a search from both ends.
 *
 * The search stops when the sides meet, so no state is in both queues, and they can grow toward
 * each other in one array with a place for each state. */
#ifndef PL_SOLVERS_COMMON_TWO_ENDS_H
#define PL_SOLVERS_COMMON_TWO_ENDS_H

#include <stddef.h>
#include <stdint.h>

enum { PL_FORWARD, PL_BACKWARD };

/* The frontier is the entries from `head` up to `tail`. */
typedef struct {
    uint32_t *first;
    ptrdiff_t direction;
    uint32_t head, tail;
} pl_end;

static inline void pl_ends_start(pl_end ends[2], uint32_t *array, size_t states) {
    ends[PL_FORWARD] = (pl_end){array, 1, 0, 0};
    ends[PL_BACKWARD] = (pl_end){array + states - 1, -1, 0, 0};
}

static inline uint32_t pl_end_at(const pl_end *end, uint32_t index) {
    return end->first[end->direction * (ptrdiff_t)index];
}

static inline void pl_end_push(pl_end *end, uint32_t state) {
    end->first[end->direction * (ptrdiff_t)end->tail++] = state;
}

static inline uint32_t pl_end_frontier(const pl_end *end) {
    return end->tail - end->head;
}

/* The side that is cheaper to grow. If its frontier is empty, there is no path. */
static inline int pl_ends_smaller(const pl_end ends[2]) {
    return pl_end_frontier(&ends[PL_BACKWARD]) < pl_end_frontier(&ends[PL_FORWARD]) ? PL_BACKWARD
                                                                                    : PL_FORWARD;
}

static inline uint64_t pl_ends_reached(const pl_end ends[2]) {
    return (uint64_t)ends[PL_FORWARD].tail + ends[PL_BACKWARD].tail;
}

#endif
