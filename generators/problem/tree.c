#include "generators/problem/tree.h"

#include "generators/problem/json.h"

typedef struct node {
    const char *value;
    struct node *children[2];
    struct node *next; /* in the queue, while it is printed */
} node;

enum { LEFT, RIGHT, NEITHER, CUTS_A_NODE };

static void print_value(const node *own, FILE *out) {
    fwrite(own->value, 1, (size_t)(pl_json_end(own->value) - own->value), out);
}

static void print_tree(node *root, FILE *out) {
    fputc('[', out);
    if (root) print_value(root, out);
    size_t missing = 0;
    for (node *own = root, *last = root; own; own = own->next) {
        for (int side = LEFT; side <= RIGHT; side++) {
            node *child = own->children[side];
            missing += !child;
            if (!child) continue;
            for (; missing > 0; missing--) fputs(",null", out);
            fputc(',', out);
            print_value(child, out);
            last->next = child;
            last = child;
        }
    }
    fputc(']', out);
}

static node *grow(pl_random *random, node *in_order, size_t count) {
    if (count == 0) return NULL;
    size_t left = pl_random_below(random, (uint32_t)count);
    node *root = &in_order[left];
    root->children[LEFT] = grow(random, in_order, left);
    root->children[RIGHT] = grow(random, root + 1, count - left - 1);
    return root;
}

bool pl_print_random_tree(pl_random *random, const char *items, FILE *out) {
    node *nodes = calloc(pl_json_length(items) + 1, sizeof *nodes);
    if (!nodes) return false;
    size_t count = 0;
    PL_FOR_EACH_ITEM(item, items) nodes[count++].value = item;
    print_tree(grow(random, nodes, count), out);
    free(nodes);
    return true;
}

size_t pl_count_tree_cuts(const char *tree) {
    size_t nodes = 0;
    PL_FOR_EACH_ITEM(item, tree) nodes += *item != 'n';
    return CUTS_A_NODE * nodes;
}

bool pl_print_cut_tree(const char *tree, size_t cut, FILE *out) {
    node *nodes = calloc(pl_json_length(tree) + 1, sizeof *nodes), *root = NULL, **cut_link = &root;
    if (!nodes) return false;
    size_t count = 0, place = 0;
    PL_FOR_EACH_ITEM(item, tree) {
        node **link = place == 0 ? &root : &nodes[(place - 1) / 2].children[(place - 1) % 2];
        place++;
        if (*item == 'n') continue;
        if (count == cut / CUTS_A_NODE) cut_link = link;
        nodes[count].value = item;
        *link = &nodes[count++];
    }
    size_t heir = NEITHER - cut % CUTS_A_NODE;
    if (*cut_link) *cut_link = heir == NEITHER ? NULL : (*cut_link)->children[heir];
    print_tree(root, out);
    free(nodes);
    return true;
}
