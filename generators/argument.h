/* One argument of a judge's function: a rectangle of characters or of numbers.
 * This text is also compiled into users' solutions, so it includes nothing of the lab's. */
#ifndef PL_GENERATORS_ARGUMENT_H
#define PL_GENERATORS_ARGUMENT_H

#include <stddef.h>

enum { PL_MOST_ARGUMENTS = 4 };

typedef enum {
    PL_NUMBER,
    PL_NUMBERS,
    PL_NUMBER_ROWS,
    PL_STRING,
    PL_STRINGS,
    PL_EMPTY_LIST /* only as read from a file, where it passes for a list of any kind */
} pl_shape;

/* A string or a list of numbers is one row. `items` is NULL in an argument that is not there. */
typedef struct {
    pl_shape shape;
    size_t rows, width;
    void *items; /* char, with no terminators, or int */
} pl_argument;

#endif
