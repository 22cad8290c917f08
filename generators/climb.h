/* Searches for instances with extreme answers, which random ones never have. */
#ifndef PL_GENERATORS_CLIMB_H
#define PL_GENERATORS_CLIMB_H

#include "generators/reader/reader.h"

/* From one of the judge's awkward instances, keeps each mutation that does not shorten the path.
 * Hands on each new longest, and a few near it that have no path. */
bool pl_climb(const pl_generator *generator, pl_random *random, uint32_t percent, uint32_t steps,
              pl_instance_handler *handle, void *context, pl_error *error);

#endif
