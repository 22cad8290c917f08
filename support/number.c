#include "support/number.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool made_of(const char *text, const char *characters) {
    return *text && text[strspn(text, characters)] == '\0';
}

bool pl_parse_whole(const char *what, const char *text, uint64_t least, uint64_t most,
                    uint64_t *value, pl_error *error) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (made_of(text, "0123456789") && errno == 0 && *value >= least && *value <= most) return true;
    return pl_fail(error, PL_BAD_INPUT,
                   "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%.80s'", what,
                   least, most, text);
}

bool pl_parse_real(const char *what, const char *text, double least, double most, double *value,
                   pl_error *error) {
    char *end;
    *value = strtod(text, &end);
    if (made_of(text, "0123456789.eE+-") && !*end && *value >= least && *value <= most) return true;
    return pl_fail(error, PL_BAD_INPUT, "%s must be a number from %g to %g, not '%.80s'", what,
                   least, most, text);
}
