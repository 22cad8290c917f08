#include "bench/system/pages.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* Code comes first in a file, and what follows in a large one is mostly for debuggers. */
enum { MOST_RELOADED_BYTES = 4 << 20 };

/* Writing a private page, even with what it holds already, makes a copy of it. */
static int copy_if_named(struct dl_phdr_info *library, size_t size, void *name) {
    (void)size;
    if (strcmp(library->dlpi_name, name) != 0) return 0;
    int memory = open("/proc/self/mem", O_RDWR | O_CLOEXEC);
    for (size_t i = 0; memory >= 0 && i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
        off_t at = (off_t)(library->dlpi_addr + segment->p_vaddr);
        for (off_t end = at + (off_t)segment->p_memsz; at < end; at += getpagesize()) {
            char byte;
            if (pread(memory, &byte, 1, at) != 1 || pwrite(memory, &byte, 1, at) != 1) break;
        }
    }
    if (memory >= 0) close(memory);
    return 1;
}

void pl_copy_code_pages(const char *library) {
    dl_iterate_phdr(copy_if_named, (void *)library);
}

/* Only a page that is on the disk can be dropped. */
static void drop(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    sync_file_range(file, 0, MOST_RELOADED_BYTES,
                    SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER);
    posix_fadvise(file, 0, MOST_RELOADED_BYTES, POSIX_FADV_DONTNEED);
    close(file);
}

static void read_again(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC), null = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (file >= 0 && null >= 0) sendfile(null, file, NULL, MOST_RELOADED_BYTES);
    if (file >= 0) close(file);
    if (null >= 0) close(null);
}

/* All are dropped first, or each would get back the pages that it has just given up. */
void pl_reload_programs(const pl_texts *paths) {
    for (size_t i = 0; i < paths->count; i++) drop(paths->items[i]);
    for (size_t i = 0; i < paths->count; i++) read_again(paths->items[i]);
}
