/* LEMON on its static graph: breadth-first search where every arc costs 1, and otherwise
 * Dijkstra's algorithm with a bucket heap, which suits small whole costs. Neither keeps a path.
 *
 * The graph is built and the maps are allocated before the clock starts. Clearing them is timed. */
#define LEMON_ONLY_TEMPLATES
#include <lemon/bfs.h>
#include <lemon/bucket_heap.h>
#include <lemon/dijkstra.h>
#include <lemon/static_graph.h>

#include "solvers/peers/search.hpp"

namespace {

using digraph = lemon::StaticDigraph;
using no_path = lemon::NullMap<digraph::Node, digraph::Arc>;

struct static_graph : digraph {
    Node from, to;

    explicit static_graph(const pl_graph &given)
        : from(node(static_cast<int>(given.source))), to(node(static_cast<int>(given.target))) {
        std::vector<std::pair<int, int>> arcs(given.arcs);
        for (size_t i = 0; i < given.arcs; i++) arcs[i] = {given.tails[i], given.heads[i]};
        build(static_cast<int>(given.nodes), arcs.begin(), arcs.end());
    }
};

template <class Search> uint64_t count_reached(const digraph &graph, const Search &search) {
    uint64_t reached = 0;
    for (digraph::NodeIt node(graph); node != lemon::INVALID; ++node)
        reached += search.reached(node);
    return reached;
}

class breadth_first final : public ready_search {
    using byte_map = digraph::NodeMap<char>; /* quicker than the default, a vector<bool> */

    static_graph graph;
    no_path path;
    byte_map reached;
    lemon::Bfs<digraph>::SetPredMap<no_path>::SetReachedMap<byte_map>::Create search;

  public:
    explicit breadth_first(const pl_graph &given) : graph(given), reached(graph), search(graph) {
        search.predMap(path).reachedMap(reached).init();
    }

    int32_t run(uint64_t *states) override {
        bool found = search.run(graph.from, graph.to);
        if (states) *states = count_reached(graph, search);
        return found ? search.dist(graph.to) : PL_NO_PATH;
    }
};

class dijkstra final : public ready_search {
    using cost_map = digraph::ArcMap<int>;
    using heap = lemon::BucketHeap<digraph::NodeMap<int>>;

    static_graph graph;
    no_path path;
    cost_map costs;
    lemon::Dijkstra<digraph, cost_map>::SetPredMap<no_path>::SetStandardHeap<heap>::Create search;

  public:
    explicit dijkstra(const pl_graph &given) : graph(given), costs(graph), search(graph, costs) {
        for (int i = 0; i < graph.arcNum(); i++) costs[digraph::arc(i)] = given.costs[i];
        search.predMap(path).init();
    }

    int32_t run(uint64_t *states) override {
        bool found = search.run(graph.from, graph.to);
        if (states) *states = count_reached(graph, search);
        return found ? search.dist(graph.to) : PL_NO_PATH;
    }
};

} // namespace

void *pl_lemon_build(const void *source, const void *instance) {
    return build<breadth_first, dijkstra>(source, instance);
}

void pl_lemon_drop(void *built) {
    delete static_cast<ready_search *>(built);
}

int32_t pl_lemon_search(const void *built, void *, uint64_t *states) {
    return run(built, states);
}
