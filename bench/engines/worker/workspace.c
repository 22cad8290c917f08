#include "bench/engines/worker/workspace.h"

#include <sys/mman.h>
#include <unistd.h>

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

bool pl_workspace_reserve(pl_workspace *workspace, size_t bytes, pl_error *error) {
    if (workspace->pages && bytes <= workspace->bytes) return true;
    pl_workspace_free(workspace);
    size_t usable = round_up(bytes, page_bytes());
    char *pages = mmap(NULL, usable + page_bytes(), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return pl_fail_memory(error);
    *workspace = (pl_workspace){pages, usable};
    return mprotect(pages + usable, page_bytes(), PROT_NONE) == 0 || pl_fail_memory(error);
}

void pl_workspace_touch(const pl_workspace *workspace) {
    for (size_t at = 0, step = page_bytes(); at < workspace->bytes; at += step)
        workspace->pages[at] = 1;
}

void *pl_workspace_poisoned(const pl_workspace *workspace, size_t bytes, uint8_t garbage) {
    bytes = round_up(bytes, PL_WORKSPACE_ALIGNMENT);
    return memset(workspace->pages + workspace->bytes - bytes, garbage, bytes);
}

void pl_workspace_free(pl_workspace *workspace) {
    if (workspace->pages) munmap(workspace->pages, workspace->bytes + page_bytes());
    *workspace = (pl_workspace){0};
}

size_t pl_workspace_needed(const pl_kernel *kernel, const pl_pool_view *pool) {
    size_t most = 0;
    for (size_t i = 0; i < pool->count; i++) {
        size_t bytes = kernel->workspace_bytes(pl_pool_instance(pool, i));
        if (bytes > most) most = bytes;
    }
    return most;
}
