#include "generators/judge.h"

size_t pl_signature_arity(const pl_signature *signature) {
    size_t count = 0;
    while (count < PL_MOST_ARGUMENTS && signature->parameters[count].key) count++;
    return count;
}

bool pl_span_for_step(size_t count, size_t *step, pl_span *span) {
    for (size_t length = count; length > 0; length = length > 1 ? (length + 1) / 2 : 0) {
        size_t spans = (count + length - 1) / length;
        if (*step < spans) {
            size_t first = *step * length;
            *span = (pl_span){first, first + length <= count ? length : count - first};
            return true;
        }
        *step -= spans;
    }
    return false;
}
