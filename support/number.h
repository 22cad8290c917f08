/* Numbers as users type them. `what` names the flag or key for the message. */
#ifndef PL_SUPPORT_NUMBER_H
#define PL_SUPPORT_NUMBER_H

#include <stdint.h>

#include "support/error.h"

bool pl_parse_whole(const char *what, const char *text, uint64_t least, uint64_t most,
                    uint64_t *value, pl_error *error);
bool pl_parse_real(const char *what, const char *text, double least, double most, double *value,
                   pl_error *error);

#endif
