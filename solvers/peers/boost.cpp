/* Boost.Graph on a compressed sparse row graph with 32-bit indices: breadth-first search where
 * every arc costs 1, and otherwise Dijkstra's algorithm without a colour map.
 *
 * The graph is built and the maps are allocated before the clock starts. Clearing them is timed. */
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>

#include "solvers/peers/search.hpp"

namespace {

using node = uint32_t;

template <class Cost>
using csr_graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Cost,
                                                     boost::no_property, node, uint32_t>;

auto arc_at(const pl_graph &graph, size_t index) {
    return boost::make_transform_iterator(
        boost::counting_iterator<size_t>(index),
        [&graph](size_t arc) { return std::pair(graph.tails[arc], graph.heads[arc]); });
}

/* A flat queue that calls itself empty once the target has joined. That stops the search without
 * the usual exception, which would cost as much as a small search does. */
struct queue_until {
    using value_type = node;
    using size_type = size_t;

    node *first, *front, *back;
    node target;
    bool found;

    void push(node next) {
        *back++ = next;
        found |= next == target;
    }
    void pop() {
        front++;
    }
    node &top() const {
        return *front;
    }
    bool empty() const {
        return found || front == back;
    }
    size_t size() const {
        return static_cast<size_t>(back - front);
    }
};

class breadth_first final : public ready_search {
    csr_graph<boost::no_property> graph;
    node source, target;
    std::vector<uint8_t> colours;
    std::vector<int32_t> distances;
    std::vector<node> queued;

  public:
    explicit breadth_first(const pl_graph &given)
        : graph(boost::edges_are_sorted, arc_at(given, 0), arc_at(given, given.arcs), given.nodes,
                static_cast<uint32_t>(given.arcs)),
          source(given.source), target(given.target), colours(given.nodes), distances(given.nodes),
          queued(given.nodes) {
    }

    int32_t run(uint64_t *states) override {
        queue_until queue{queued.data(), queued.data(), queued.data(), target, false};
        auto visitor = boost::make_bfs_visitor(
            boost::record_distances(distances.data(), boost::on_tree_edge()));
        distances[source] = 0;
        boost::breadth_first_search(graph, source, queue, visitor, colours.data());
        if (states) *states = static_cast<uint64_t>(queue.back - queue.first);
        return queue.found ? distances[target] : PL_NO_PATH;
    }
};

struct arrived {};

struct stop_at : boost::default_dijkstra_visitor {
    node target;

    template <class Graph> void examine_vertex(node next, const Graph &) const {
        if (next == target) throw arrived();
    }
};

class dijkstra final : public ready_search {
    csr_graph<uint8_t> graph;
    node source, target;
    std::vector<int32_t> distances;

  public:
    explicit dijkstra(const pl_graph &given)
        : graph(boost::edges_are_sorted, arc_at(given, 0), arc_at(given, given.arcs), given.costs,
                given.nodes, static_cast<uint32_t>(given.arcs)),
          source(given.source), target(given.target), distances(given.nodes) {
    }

    int32_t run(uint64_t *states) override {
        try {
            boost::dijkstra_shortest_paths_no_color_map(
                graph, source, boost::dummy_property_map(), distances.data(),
                get(boost::edge_bundle, graph), get(boost::vertex_index, graph), std::less<>(),
                std::plus<>(), INT32_MAX, 0, stop_at{{}, target});
        } catch (const arrived &) {
            if (states) *states = count_reached();
            return distances[target];
        }
        return PL_NO_PATH;
    }

    uint64_t count_reached() const {
        auto unreached = std::count(distances.begin(), distances.end(), INT32_MAX);
        return distances.size() - static_cast<size_t>(unreached);
    }
};

} // namespace

void *pl_boost_build(const void *source, const void *instance) {
    return build<breadth_first, dijkstra>(source, instance);
}

void pl_boost_drop(void *built) {
    delete static_cast<ready_search *>(built);
}

int32_t pl_boost_search(const void *built, void *, uint64_t *states) {
    return run(built, states);
}
