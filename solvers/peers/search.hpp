/* What the libraries' files share: a search that is ready to run, behind C functions. */
#ifndef PL_SOLVERS_PEERS_SEARCH_HPP
#define PL_SOLVERS_PEERS_SEARCH_HPP

#include <new>

#include "solvers/peers/graph.h"

/* The instances end in flexible arrays, which C++ has only as an extension. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include "include/puzzlelab_plugin.h"
#pragma GCC diagnostic pop

/* Holds a library's graph, and the maps that its search fills. */
struct ready_search {
    virtual ~ready_search() = default;
    virtual int32_t run(uint64_t *states) = 0;
};

template <class Unweighted, class Weighted> void *build(const void *source, const void *instance) {
    pl_graph graph;
    ready_search *search = nullptr;
    try {
        if (pl_graph_make(static_cast<const pl_graph_source *>(source), instance, &graph)) {
            if (graph.costs)
                search = new Weighted(graph);
            else
                search = new Unweighted(graph);
        }
    } catch (const std::bad_alloc &) {
        search = nullptr;
    }
    pl_graph_free(&graph);
    return search;
}

inline int32_t run(const void *built, uint64_t *states) {
    try {
        return built ? static_cast<ready_search *>(const_cast<void *>(built))->run(states)
                     : PL_OUT_OF_MEMORY;
    } catch (const std::bad_alloc &) {
        return PL_OUT_OF_MEMORY;
    }
}

#endif
