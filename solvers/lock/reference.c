/* The lock's reference: breadth-first search with a distance and a parent for each code.
 *
 * Written to be obviously right, and so shares no step with the solvers that it checks. */
#include "solvers/common/trace.h"
#include "solvers/lock/kernels.h"

enum { UNSEEN = -1, DEAD = -2 };

static int32_t search(const pl_lock *lock, pl_path *path, uint64_t *states) {
    uint32_t codes = pl_lock_codes(lock->wheels), head = 0, tail = 0;
    int32_t *distance = calloc(codes, sizeof *distance);
    uint32_t *parent = calloc(codes, sizeof *parent);
    uint32_t *queue = calloc(codes, sizeof *queue);
    int32_t answer = PL_OUT_OF_MEMORY;
    if (!distance || !parent || !queue) goto done;

    for (uint32_t code = 0; code < codes; code++) distance[code] = UNSEEN;
    for (uint32_t i = 0; i < lock->dead_count; i++) distance[lock->dead[i]] = DEAD;
    if (distance[lock->start] != DEAD) {
        distance[lock->start] = 0;
        queue[tail++] = lock->start;
    }
    while (head < tail && distance[lock->target] == UNSEEN) {
        uint32_t code = queue[head++];
        for (uint32_t place = 1; place < codes; place *= 10) {
            uint32_t digit = code / place % 10;
            for (uint32_t turn = 1; turn <= 9; turn += 8) {
                uint32_t next = code - digit * place + (digit + turn) % 10 * place;
                if (distance[next] != UNSEEN) continue;
                distance[next] = distance[code] + 1;
                parent[next] = code;
                queue[tail++] = next;
            }
        }
    }
    answer = distance[lock->target] < 0 ? PL_NO_PATH : distance[lock->target];
    if (states) *states = tail;
    if (path && answer >= 0 && !pl_trace(parent, lock->start, lock->target, path))
        answer = PL_OUT_OF_MEMORY;
done:
    free(distance);
    free(parent);
    free(queue);
    return answer;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    return search(instance, NULL, states);
}

int32_t pl_lock_path(const void *instance, pl_path *path) {
    return search(instance, path, NULL);
}

const pl_kernel pl_lock_reference = {pl_no_workspace, solve};
