/* Where a file's code happens to lie in physical memory can change its speed by several percent,
 * and it stays there for as long as the file is cached. So two copies of one program would differ,
 * and starting them afresh would not help. These give code new pages. Where the system does not let
 * them, they do nothing. */
#ifndef PL_BENCH_SYSTEM_PAGES_H
#define PL_BENCH_SYSTEM_PAGES_H

#include "support/memory.h"

/* Gives this process its own copy of the code of a library that it has loaded. */
void pl_copy_code_pages(const char *library);

/* Has the system read these programs from the disk again. */
void pl_reload_programs(const pl_texts *paths);

#endif
