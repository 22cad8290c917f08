/* The height of a search tree of n scattered keys. */
struct node {
    unsigned key;
    struct node *below[2];
};

static int fell(struct node *node) {
    if (!node) return 0;
    int left = fell(node->below[0]), right = fell(node->below[1]);
    free(node);
    return 1 + (left > right ? left : right);
}

int f(int n) {
    struct node *root = NULL;
    for (unsigned key = (unsigned)n; n--;) {
        key = key * 1664525 + 1013904223;
        struct node **at = &root;
        while (*at) at = &(*at)->below[key > (*at)->key];
        *at = calloc(1, sizeof **at);
        (*at)->key = key;
    }
    return fell(root);
}
