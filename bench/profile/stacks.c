#include "bench/profile/stacks.h"

#include <inttypes.h>

enum { LINE_BYTES = 4096 };

static bool fail_to_read(pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN, "gperftools wrote a profile that cannot be read");
}

/* Each piece of code gets a range of its own, far from all real addresses. */
static const pl_mapping *common_place(pl_stacks *stacks, pl_mapping mapping, pl_error *error) {
    size_t i = 0;
    while (i < stacks->code.count && (stacks->code.items[i].file_offset != mapping.file_offset ||
                                      strcmp(stacks->code.items[i].path, mapping.path) != 0))
        i++;
    uint64_t start = UINT64_C(1) << 62 | (uint64_t)i << 40;
    mapping.end += start - mapping.start;
    mapping.start = start;
    return i < stacks->code.count || pl_append(&stacks->code, mapping, error)
               ? &stacks->code.items[i]
               : NULL;
}

/* Both kinds of file end with a copy of /proc/self/maps. `first` is the file's first address. */
static bool read_mappings(FILE *file, pl_stacks *stacks, size_t first, pl_error *error) {
    bool any = false;
    for (char line[LINE_BYTES]; fgets(line, sizeof line, file);) {
        pl_mapping mapping = {0};
        char access[5];
        if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %*s %*s %1023[^\n]",
                   &mapping.start, &mapping.end, access, &mapping.file_offset, mapping.path) != 5 ||
            !strchr(access, 'x') || mapping.start >> 62)
            continue;
        const pl_mapping *common = common_place(stacks, mapping, error);
        if (!common) return false;
        any = true;
        for (size_t i = first; i < stacks->addresses.count; i++) {
            uint64_t *address = &stacks->addresses.items[i];
            if (*address >= mapping.start && *address < mapping.end)
                *address += common->start - mapping.start;
        }
    }
    return any || fail_to_read(error);
}

static bool read_words(FILE *file, uintptr_t *words, size_t count) {
    return fread(words, sizeof *words, count, file) == count;
}

/* Machine words: a header of five, then for each stack its count, depth and addresses, and last a
 * stack with a count of 0. The header's sampling period is the one asked for, not the one reached,
 * so samples are never turned into time. */
static bool read_cpu(FILE *file, pl_stacks *stacks, pl_error *error) {
    size_t first = stacks->addresses.count;
    uintptr_t header[5], head[2], address;
    if (!read_words(file, header, 5) || header[0] != 0 || header[1] != 3)
        return fail_to_read(error);
    while (read_words(file, head, 2)) {
        pl_stack stack = {head[0], stacks->addresses.count, head[1]};
        for (size_t i = 0; i < stack.depth; i++) {
            if (!read_words(file, &address, 1)) return fail_to_read(error);
            /* A return address lies just past its call, perhaps on another line. */
            if (!pl_append(&stacks->addresses, address - (i > 0), error)) return false;
        }
        if (stack.weight == 0) return read_mappings(file, stacks, first, error);
        if (!pl_append(&stacks->stacks, stack, error)) return false;
    }
    return fail_to_read(error);
}

/* Lines of "live: bytes [ever: bytes] @ addresses". A solver frees all it takes, so "ever" counts.
 * The text is cut at 1 MiB; what its heading counts beyond the stacks becomes one without frames.
 */
static bool read_heap(FILE *file, pl_stacks *stacks, pl_error *error) {
    size_t first = stacks->addresses.count;
    pl_stack rest = {0};
    for (char line[LINE_BYTES]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "MAPPED_LIBRARIES", strlen("MAPPED_LIBRARIES")) == 0)
            return (rest.weight == 0 || pl_append(&stacks->stacks, rest, error)) &&
                   read_mappings(file, stacks, first, error);
        if (sscanf(line, "heap profile: %*u: %*u [ %*u: %" SCNu64, &rest.weight) == 1) continue;
        pl_stack stack = {.first = stacks->addresses.count};
        int used = 0;
        if (sscanf(line, " %*u: %*u [ %*u: %" SCNu64 "] @%n", &stack.weight, &used) != 1 ||
            used == 0)
            continue;
        rest.weight -= stack.weight < rest.weight ? stack.weight : rest.weight;
        char *at = line + used;
        for (uint64_t address; (address = strtoull(at, &at, 16)); stack.depth++)
            if (!pl_append(&stacks->addresses, address - 1, error)) return false;
        if (!pl_append(&stacks->stacks, stack, error)) return false;
    }
    return fail_to_read(error);
}

bool pl_read_stacks(FILE *file, bool heap, pl_stacks *stacks, pl_error *error) {
    size_t had = stacks->stacks.count, addresses = stacks->addresses.count;
    if (heap ? read_heap(file, stacks, error) : read_cpu(file, stacks, error)) return true;
    stacks->stacks.count = had;
    stacks->addresses.count = addresses;
    return false;
}

void pl_stacks_free(pl_stacks *stacks) {
    free(stacks->stacks.items);
    free(stacks->addresses.items);
    free(stacks->code.items);
}
