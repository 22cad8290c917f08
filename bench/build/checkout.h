/* Writes a commit's files, and its submodules', to a new folder. The repository is only read. */
#ifndef PL_BENCH_BUILD_CHECKOUT_H
#define PL_BENCH_BUILD_CHECKOUT_H

#include "support/error.h"

/* `top` is the repository's working tree. The folder becomes a repository too, which borrows the
 * objects and has the tags, for builds that ask git for their version. `*whole` is cleared if a
 * submodule cannot be had. */
bool pl_check_out(const char *top, const char *commit, const char *folder, bool *whole,
                  pl_error *error);

#endif
