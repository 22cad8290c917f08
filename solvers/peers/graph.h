/* An instance as an explicit graph, and the libraries that search one. This header is C and C++. */
#ifndef PL_SOLVERS_PEERS_GRAPH_H
#define PL_SOLVERS_PEERS_GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t nodes, source, target;
    size_t arcs; /* how many `tails` and `heads` hold, sorted by tail */
    uint32_t *tails, *heads;
    uint8_t *costs; /* NULL where every arc costs 1 */
} pl_graph;

typedef struct {
    bool weighted;
    uint32_t most_arcs_out;
    uint32_t (*nodes)(const void *instance);
    /* Sets the two ends and adds the arcs. Returns false when out of memory. */
    bool (*fill)(const void *instance, pl_graph *graph);
} pl_graph_source;

/* Returns false when out of memory. Free the graph even then. */
bool pl_graph_make(const pl_graph_source *source, const void *instance, pl_graph *graph);
void pl_graph_free(pl_graph *graph);

/* For each library: the two steps of a pl_preparation whose context is a pl_graph_source, and a
 * kernel's `solve` for what they built. */
#define PL_DECLARE_PEER(library)                                                                   \
    void *pl_##library##_build(const void *source, const void *instance);                          \
    void pl_##library##_drop(void *built);                                                         \
    int32_t pl_##library##_search(const void *built, void *workspace, uint64_t *states)

PL_DECLARE_PEER(boost);
PL_DECLARE_PEER(lemon);

#ifdef __cplusplus
}
#endif

#endif
