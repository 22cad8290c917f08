#include "bench/jobs/kinds.h"

/* clang-format off */
#define KINDS(ROW)        \
    ROW(pl_puzzle_kind)   \
    ROW(pl_function_kind) \
    ROW(pl_command_kind)  \
    ROW(pl_gbench_kind)
/* clang-format on */

#define DECLARE(kind) extern const pl_job_kind kind;
#define POINT_AT(kind) &(kind),
KINDS(DECLARE)
const pl_job_kind *const pl_job_kinds[] = {KINDS(POINT_AT) NULL};

pl_keys pl_keys_among(uint64_t options) {
    pl_keys keys = {0};
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        if (!(options >> option & 1)) continue;
        pl_key key = {option, pl_options[option], NULL};
        if (option != PL_OPTION_PROGRAM) pl_push(&keys, key);
        for (const pl_job_kind *const *kind = pl_job_kinds; option == PL_OPTION_PROGRAM && *kind;
             kind++) {
            key.kind = *kind;
            key.info.name = key.kind->name;
            key.info.help = key.kind->help;
            if (key.kind->runs_programs) pl_push(&keys, key);
        }
    }
    return keys;
}
