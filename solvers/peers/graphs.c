/* Each puzzle as an explicit graph, with a node for each state. */
#include <stdlib.h>

#include "solvers/conveyor/moves.h"
#include "solvers/lock/moves.h"
#include "solvers/peers/peers.h"
#include "solvers/snakes/moves.h"

/* About a million nodes, whose graph already takes hundreds of megabytes. */
enum { MOST_WHEELS = 6, LONGEST_SIDE = 1024 };

static void add_arc(pl_graph *graph, uint32_t tail, uint32_t head) {
    graph->tails[graph->arcs] = tail;
    graph->heads[graph->arcs++] = head;
}

bool pl_graph_make(const pl_graph_source *source, const void *instance, pl_graph *graph) {
    *graph = (pl_graph){.nodes = source->nodes(instance)};
    size_t room = (size_t)graph->nodes * source->most_arcs_out;
    graph->tails = malloc(room * sizeof *graph->tails);
    graph->heads = malloc(room * sizeof *graph->heads);
    graph->costs = source->weighted ? malloc(room) : NULL;
    return graph->tails && graph->heads && (graph->costs || !source->weighted) &&
           source->fill(instance, graph);
}

void pl_graph_free(pl_graph *graph) {
    free(graph->tails);
    free(graph->heads);
    free(graph->costs);
}

/* A lock has one more node, without arcs, which stands in for the target if an end is dead. */
static uint32_t lock_nodes(const void *instance) {
    return pl_lock_codes(((const pl_lock *)instance)->wheels) + 1;
}

static bool lock_fill(const void *instance, pl_graph *graph) {
    const pl_lock *lock = instance;
    uint32_t codes = pl_lock_codes(lock->wheels);
    uint64_t *dead = malloc(pl_bitset_words(codes) * sizeof *dead);
    if (!dead) return false;
    graph->source = lock->start;
    graph->target = pl_lock_mark_dead(lock, dead, NULL) ? lock->target : codes;
    for (uint32_t code = 0; code < codes; code++) {
        if (pl_bit(dead, code)) continue;
        pl_wheel wheel = pl_wheels_of(code);
        for (uint32_t i = 0; i < lock->wheels; i++) {
            pl_next_wheel(&wheel);
            if (!pl_bit(dead, wheel.up)) add_arc(graph, code, wheel.up);
            if (!pl_bit(dead, wheel.down)) add_arc(graph, code, wheel.down);
        }
    }
    free(dead);
    return true;
}

const pl_graph_source pl_lock_graph = {false, 2 * MOST_WHEELS, lock_nodes, lock_fill};

size_t pl_lock_graph_fits(const void *instance) {
    return ((const pl_lock *)instance)->wheels <= MOST_WHEELS ? 0 : PL_DECLINED;
}

static uint32_t conveyor_nodes(const void *instance) {
    return pl_conveyor_cells(instance);
}

static bool conveyor_fill(const void *instance, pl_graph *graph) {
    const pl_conveyor *grid = instance;
    graph->source = pl_conveyor_index(grid, grid->start);
    graph->target = pl_conveyor_index(grid, grid->end);
    for (uint32_t index = 0; index < graph->nodes; index++) {
        pl_cell cell = {index / grid->columns, index % grid->columns};
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
            pl_cell next = pl_cell_step(cell, arrow);
            if (!pl_cell_inside(grid, next)) continue;
            graph->costs[graph->arcs] = arrow != grid->arrows[index];
            add_arc(graph, index, pl_conveyor_index(grid, next));
        }
    }
    return true;
}

const pl_graph_source pl_conveyor_graph = {true, PL_ARROWS, conveyor_nodes, conveyor_fill};

size_t pl_conveyor_graph_fits(const void *instance) {
    const pl_conveyor *grid = instance;
    return grid->rows <= LONGEST_SIDE && grid->columns <= LONGEST_SIDE ? 0 : PL_DECLINED;
}

static uint32_t snakes_nodes(const void *instance) {
    return pl_snakes_squares(instance);
}

static bool snakes_fill(const void *instance, pl_graph *graph) {
    uint32_t last = graph->nodes - 1;
    graph->target = last;
    for (uint32_t square = 0; square < last; square++)
        for (uint32_t landing = square + 1; landing <= pl_furthest_landing(square, last); landing++)
            add_arc(graph, square, pl_after_landing(instance, landing));
    return true;
}

const pl_graph_source pl_snakes_graph = {false, PL_DIE, snakes_nodes, snakes_fill};

size_t pl_snakes_graph_fits(const void *instance) {
    return ((const pl_snakes *)instance)->side <= LONGEST_SIDE ? 0 : PL_DECLINED;
}
