/* A puzzle as the online judge poses it, and the means to hunt for a solution's bugs. */
#ifndef PL_GENERATORS_JUDGE_H
#define PL_GENERATORS_JUDGE_H

#include <stdio.h>

#include "generators/instance.h"
#include "generators/random.h"
#include "generators/reader/record.h"

enum { PL_MOST_ARGUMENTS = 16, PL_MOST_SIGNATURES = 2 };

typedef struct {
    const char *name; /* of the function that a solution defines */
    struct {
        const char *key; /* the same value's key in a file; NULL after the last */
        pl_shape shape;
    } parameters[PL_MOST_ARGUMENTS];

    /* Why these parameters cannot express the instance, or NULL if they can. Optional. */
    const char *(*inexpressible)(const void *instance);

    /* As a generator's `write`, if that does not give these keys. Optional. */
    void (*write)(const void *instance, FILE *out);
} pl_signature;

typedef enum { PL_SIMPLER, PL_NOT_THIS_STEP, PL_NO_MORE_STEPS } pl_simplification;

typedef struct {
    const pl_signature *signatures; /* ends at a NULL name */

    /* Why the judge would never send the instance, or NULL if it might. */
    const char *(*beyond_limits)(const void *instance);

    /* An instance within those limits, built to trip solutions. It tends to be larger as `percent`
     * goes from 0 to 100. Unlike a family, this may change between releases. */
    bool (*awkward)(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error);

    /* One random change to such an instance, of a kind that can lengthen its path. It may leave the
     * limits. */
    bool (*mutate)(pl_random *random, pl_instance *instance, pl_error *error);

    /* Makes the change numbered `step`, in place. The boldest come first, and each leaves a valid
     * instance that is simpler by a measure which cannot fall for ever. */
    pl_simplification (*simplify)(pl_instance *instance, size_t step);
} pl_judge;

size_t pl_signature_arity(const pl_signature *signature);

typedef struct {
    size_t first, length;
} pl_span;

/* For `simplify`: numbers the whole, the halves, the quarters and so on of `count` items. Gives the
 * span for `*step`, or else takes the number of spans off it and returns false. */
bool pl_span_for_step(size_t count, size_t *step, pl_span *span);

#endif
