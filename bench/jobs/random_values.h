/* Values for a function's parameters, as JSON. The types are the codes of a pl_prototype. A change
 * here changes the instances of every seed. */
#ifndef PL_BENCH_JOBS_RANDOM_VALUES_H
#define PL_BENCH_JOBS_RANDOM_VALUES_H

#include "bench/build/prototype.h"

typedef enum { PL_RANDOM, PL_SORTED, PL_REVERSED, PL_FEW, PL_ORDERS } pl_order;

typedef struct {
    const char *name; /* of its family */
} pl_order_info;

/* Ends at a NULL name. */
extern const pl_order_info pl_orders[PL_ORDERS + 1];

/* Each list or string in it has `length` items. */
void pl_print_random_value(pl_random *random, unsigned type, uint32_t length, pl_order order,
                           FILE *out);

/* Roughly what that prints. */
double pl_text_bytes_for(unsigned type, uint32_t length);

/* One that --set gives. */
bool pl_print_given_value(unsigned type, const char *name, const char *text, FILE *out,
                          pl_error *error);

#endif
