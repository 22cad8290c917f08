/* What the example in docs/benchmarks.md leaves to its reader. */
#include <stddef.h>

typedef struct {
    size_t size;
} table;

static table *filled(size_t size) {
    static table only;
    only.size = size;
    return &only;
}

static const table *find(const table *t, size_t key) {
    return key < t->size ? t : NULL;
}
