/* The graph libraries' rows in a puzzle's list of solvers.
 *
 * A puzzle joins by describing its graph in graphs.c. A library knows graphs, and no puzzle. */
#ifndef PL_SOLVERS_PEERS_PEERS_H
#define PL_SOLVERS_PEERS_PEERS_H

#include "solvers/peers/graph.h"
#include "solvers/solver.h"

extern const pl_graph_source pl_lock_graph, pl_conveyor_graph, pl_snakes_graph;
size_t pl_lock_graph_fits(const void *instance), pl_conveyor_graph_fits(const void *instance),
    pl_snakes_graph_fits(const void *instance);

#define PL_PEER_ROW(puzzle, library, summary)                                                      \
    {#library, PL_PEER,                                                                            \
     .kernels = {&(const pl_kernel){pl_##puzzle##_graph_fits, pl_##library##_search}}, summary,    \
     &(const pl_preparation){&pl_##puzzle##_graph, pl_##library##_build, pl_##library##_drop}},

#ifdef PL_WITH_BOOST
#define PL_BOOST_ROW(puzzle) PL_PEER_ROW(puzzle, boost, "Boost.Graph, on a graph built untimed")
#else
#define PL_BOOST_ROW(puzzle)
#endif

#ifdef PL_WITH_LEMON
#define PL_LEMON_ROW(puzzle) PL_PEER_ROW(puzzle, lemon, "LEMON, on a graph built untimed")
#else
#define PL_LEMON_ROW(puzzle)
#endif

#define PL_PEERS(puzzle) PL_BOOST_ROW(puzzle) PL_LEMON_ROW(puzzle)

#endif
