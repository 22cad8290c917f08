/* What a program or a library says of itself, in its ELF sections. */
#ifndef PL_BENCH_SYSTEM_ELF_FILE_H
#define PL_BENCH_SYSTEM_ELF_FILE_H

#include <stdbool.h>

/* False for a file that is stripped, or is no ELF file. */
bool pl_has_all_symbols(const char *path);

/* The compilers that signed its parts, with their versions; or "". */
const char *pl_compilers_of(const char *path);

#endif
