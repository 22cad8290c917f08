#include "bench/engines/worker/nodes.h"

#include <dlfcn.h>

#include "generators/problem/json.h"

struct pl_node {
    int val;
    uint32_t mark; /* in the padding, where the allocator writes a pointer once it is freed */
    pl_node *links[];
};

enum { VALUE_TYPE = PL_TYPE_CODE(PL_SIGNED_KIND, sizeof(int), 0) };

static const uint32_t IN_USE = 0xfee1600d;

#define UNCHECKED __attribute__((no_sanitize("address")))

/* A solution in C++ may delete what came from malloc, even where the lab itself is under ASan. */
#ifdef PL_SANITIZED
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): ASan calls it */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "alloc_dealloc_mismatch=0";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif

static unsigned links_of(unsigned type) {
    return pl_kind_of(type) == PL_TREE_KIND ? 2 : 1;
}

static const char *find_node(const pl_host *host, pl_input *in, pl_node **found) {
    int value;
    host->read_item(in, VALUE_TYPE, &value);
    size_t count = 0;
    for (size_t i = 0; i < in->nodes.count; i++) {
        if (in->nodes.items[i].node->val != value) continue;
        *found = in->nodes.items[i].node;
        count++;
    }
    in->names_nodes = true;
    if (count == 1) return NULL;
    return pl_text("%d is not the value of exactly one node in an earlier argument", value);
}

static pl_node *new_node(pl_input *in, unsigned links) {
    size_t bytes = sizeof(pl_node) + links * sizeof(pl_node *);
    bool has_spare = in->spare.count > 0 && in->spare.items[in->spare.count - 1].links >= links;
    pl_node *node = has_spare ? in->spare.items[--in->spare.count].node : malloc(bytes);
    if (!node) abort();
    in->allocated_nodes += !has_spare;
    memset(node, 0, bytes);
    node->mark = IN_USE;
    return node;
}

static bool skip_null(pl_input *in) {
    if (*in->at != 'n') return false;
    in->at = pl_json_next_item("[", in->at);
    return true;
}

/* Nodes are made in the order in which they get their children, so they are their own queue. */
const char *pl_read_nodes(const pl_host *host, pl_input *in, unsigned type, pl_node **root) {
    *root = NULL;
    if (skip_null(in)) return NULL;
    if (!pl_json_is_sequence(in->at) && in->nodes.count > 0) return find_node(host, in, root);
    size_t first = in->nodes.count, length = host->open_list(in);
    unsigned links = links_of(type);
    for (size_t i = 0; i < length; i++) {
        if (skip_null(in)) continue;
        pl_node *node = new_node(in, links);
        host->read_item(in, VALUE_TYPE, &node->val);
        if (i > 0) {
            size_t parent = first + (i - 1) / links;
            if (parent >= in->nodes.count) return pl_text("the node %d has no parent", node->val);
            in->nodes.items[parent].node->links[(i - 1) % links] = node;
        }
        pl_error unreported;
        if (!pl_append(&in->nodes, ((pl_made_node){node, links}), &unreported)) abort();
    }
    host->close_list(in);
    if (in->nodes.count > first) *root = in->nodes.items[first].node;
    return NULL;
}

typedef struct {
    const pl_node *node;
    const pl_node *landmark; /* its last ancestor at a depth that is a power of two */
    size_t depth;
} visit;

typedef PL_ARRAY(visit) visits;

static void add_visit(visits *all, visit own) {
    pl_error unreported;
    if (!pl_append(all, own, &unreported)) abort();
}

/* ASan does not watch the lab's own reading, but tells if it is asked. */
static bool is_sound(const pl_node *node) {
    static int (*is_poisoned)(const void *);
    static bool has_looked;
    if (!has_looked) *(void **)&is_poisoned = dlsym(RTLD_DEFAULT, "__asan_address_is_poisoned");
    has_looked = true;
    return (uintptr_t)node % _Alignof(pl_node) == 0 && !(is_poisoned && is_poisoned(node));
}

/* Finds a cycle by Brent's method, depth first. Trees may share nodes, so only a way back to an
 * ancestor counts. */
static const char *flaw_in(const pl_node *first, unsigned links, visits *stack) {
    for (add_visit(stack, (visit){first, NULL, 1}); stack->count > 0;) {
        visit own = stack->items[--stack->count];
        if (!own.node) continue;
        if (own.node == own.landmark) return "?nodes that form a cycle";
        if (!is_sound(own.node)) return "?a link that was never set, or to a node that is gone";
        const pl_node *landmark = own.depth & (own.depth - 1) ? own.landmark : own.node;
        for (unsigned i = 0; i < links; i++)
            add_visit(stack, (visit){own.node->links[i], landmark, own.depth + 1});
    }
    return NULL;
}

static void write_level_by_level(const pl_host *host, pl_output *out, const pl_node *first,
                                 unsigned links, visits *queue) {
    host->write_mark(out, '[');
    add_visit(queue, (visit){.node = first});
    for (size_t i = 0, written = 0; i < queue->count; i++) {
        const pl_node *node = queue->items[i].node;
        if (!node) continue;
        for (; written < i; written++) host->write_item(out, PL_VOID_KIND, NULL);
        host->write_item(out, VALUE_TYPE, &node->val);
        written++;
        for (unsigned link = 0; link < links; link++)
            add_visit(queue, (visit){.node = node->links[link]});
    }
    host->write_mark(out, ']');
}

void pl_write_nodes(const pl_host *host, pl_output *out, unsigned type, const pl_node *first) {
    visits pending = {0};
    const char *flaw = flaw_in(first, links_of(type), &pending);
    if (flaw)
        out->flaw = flaw;
    else if (!out->names_nodes)
        write_level_by_level(host, out, first, links_of(type), &pending);
    else if (first)
        host->write_item(out, VALUE_TYPE, &first->val);
    else
        host->write_item(out, PL_VOID_KIND, NULL);
    free(pending.items);
}

UNCHECKED static bool is_in_use(const pl_node *node) {
    return is_sound(node) && node->mark == IN_USE;
}

/* The C library's does, and tcmalloc. */
static bool allocator_spoils_marks(void) {
    void (*volatile release)(void *) = free;
    pl_node *node = new_node(&(pl_input){0}, 1);
    release(node);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): that is the question */
    return !is_in_use(node);
}

/* Last first, so that the next list lies in memory as this one did. */
void pl_reuse_nodes(pl_input *in, const pl_made_nodes *nodes) {
    for (size_t i = 0; i < nodes->count; i++)
        if (!is_in_use(nodes->items[i].node)) return;
    pl_error unreported;
    if (nodes->count == 0 || !allocator_spoils_marks() ||
        !pl_reserve(&in->spare, nodes->count, &unreported))
        return;
    for (size_t i = nodes->count; i-- > 0;) in->spare.items[in->spare.count++] = nodes->items[i];
}

/* A node that was freed is still mapped, and reads as changed. */
UNCHECKED uint64_t pl_hash_nodes(const pl_made_nodes *nodes) {
    static const uint64_t ODD = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        const pl_node *node = nodes->items[i].node;
        hash = (hash ^ (uint32_t)node->val) * ODD;
        for (unsigned link = 0; link < nodes->items[i].links; link++)
            hash = (hash ^ (uintptr_t)node->links[link]) * ODD;
    }
    return hash;
}
