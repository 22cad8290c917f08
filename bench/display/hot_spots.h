/* A profile for people: its heaviest functions and lines. */
#ifndef PL_BENCH_DISPLAY_HOT_SPOTS_H
#define PL_BENCH_DISPLAY_HOT_SPOTS_H

#include "bench/profile/profile.h"

/* Reorders the profile's functions and lines. */
void pl_print_hot_spots(pl_profile *profile, FILE *out);

#endif
