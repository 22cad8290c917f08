/* Instances to trip solutions: the judge's awkward ones, and some with extreme answers, which
 * random ones never have. */
#ifndef PL_GENERATORS_CLIMB_H
#define PL_GENERATORS_CLIMB_H

#include "generators/reader/reader.h"

/* Hands on about `count`, from the smallest up, so that a first failure is a small one. */
bool pl_make_awkward(const pl_generator *generator, uint64_t seed, uint64_t count,
                     pl_instance_handler *handle, void *context, pl_error *error);

#endif
