#include "bench/engines/worker/state.h"

#include <link.h>
#include <malloc.h>
#include <unistd.h>
#include <xxhash.h>

/* Going through more before each call would take longer than starting a worker. */
enum { MOST_RESTORED_BYTES = 16 << 20 };

/* A library that was built with the sanitizers has forbidden gaps between its variables. */
#define UNCHECKED __attribute__((no_sanitize("address")))

UNCHECKED static void copy_changes(volatile uint64_t *to, const uint64_t *from, size_t count,
                                   bool really) {
    for (size_t i = 0; i < count; i++)
        if (to[i] != from[i] && really) to[i] = from[i];
}

static void add_region(pl_lasting_state *state, char *start, const char *end, bool restorable) {
    start -= (uintptr_t)start % sizeof(uint64_t);
    if (end <= start) return;
    size_t bytes = (size_t)(end - start);
    pl_region region = {(uint64_t *)(void *)start, (bytes + 7) / sizeof(uint64_t), NULL};
    if (restorable && bytes <= MOST_RESTORED_BYTES) {
        region.at_start = pl_keep_zeros(region.count, sizeof(uint64_t));
        copy_changes(region.at_start, region.words, region.count, true);
    }
    pl_push(&state->regions, region);
}

/* The loader makes a library's thread-local variables when they are first asked for. */
typedef struct {
    unsigned long module, offset;
} thread_local_place;

extern void *loader_thread_local(thread_local_place *place) __asm__("__tls_get_addr");

typedef struct {
    pl_lasting_state *state;
    size_t seen;
} walk;

/* The first new library is the user's own. Another's state may be tied to threads or files. */
static int add_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    walk *w = context;
    size_t place = w->seen++;
    if (place < w->state->libraries_before) return 0;
    bool is_own = place == w->state->libraries_before;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        char *start = NULL;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives a number. */
            start = (char *)(library->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_TLS)
            start = loader_thread_local(&(thread_local_place){library->dlpi_tls_modid, 0});
        if (start) add_region(w->state, start, start + segment->p_memsz, is_own);
    }
    return 0;
}

static int count_library(struct dl_phdr_info *library, size_t size, void *count) {
    (void)library, (void)size;
    ++*(size_t *)count;
    return 0;
}

/* Takes every free block, so that all later ones lie above the address that it returns. NULL with
 * another allocator than the C library's, whose heap is then not watched. */
static char *fill_the_heap(void) {
    enum { LARGEST_CACHED = 1032, STEP = 16 };
    size_t unused_at_top = mallinfo2().keepcost;
    if (unused_at_top == 0) return NULL;
    uintptr_t top = (uintptr_t)sbrk(0) - unused_at_top;
    char *volatile block = NULL;
    for (long bytes = LARGEST_CACHED; bytes > 0; bytes -= STEP) {
        do block = malloc((size_t)bytes);
        while (block && (uintptr_t)block < top);
    }
    return block && block < (char *)sbrk(0) ? block + malloc_usable_size(block) : NULL;
}

void pl_begin_watching(pl_lasting_state *state) {
    dl_iterate_phdr(count_library, &state->libraries_before);
    mallopt(M_MMAP_MAX, 0);
}

void pl_note_variables(pl_lasting_state *state) {
    dl_iterate_phdr(add_library, &(walk){state, 0});
}

void pl_open_heap(pl_lasting_state *state) {
    state->heap_start = fill_the_heap();
}

void pl_close_heap(pl_lasting_state *state) {
    char *heap_end = fill_the_heap();
    if (state->heap_start && heap_end)
        add_region(state, state->heap_start, heap_end - sizeof(size_t), false);
}

pl_digest pl_digest_of(const pl_lasting_state *state) {
    pl_digest digest = {0};
    for (size_t i = 0; i < state->regions.count; i++) {
        const pl_region *region = &state->regions.items[i];
        uint64_t *part = region->at_start ? &digest.restorable : &digest.rest;
        *part = XXH3_64bits_withSeed(region->words, region->count * sizeof(uint64_t), *part);
    }
    return digest;
}

void pl_restore(const pl_lasting_state *state, bool really) {
    for (size_t i = 0; i < state->regions.count; i++) {
        const pl_region *region = &state->regions.items[i];
        if (region->at_start) copy_changes(region->words, region->at_start, region->count, really);
    }
}
