/* The lock in files: "deadends", "target" and an optional "start". */
#include "generators/generator.h"
#include "solvers/lock/lock.h"

extern const pl_family pl_lock_families[];
extern const char pl_file_lock_edge_cases[];
extern const pl_picture pl_lock_picture;
extern const pl_judge pl_lock_judge;

static const pl_field fields[] = {
    {"deadends", true, "code", PL_LOCK_MAX_CODES, PL_LOCK_MAX_WHEELS},
    {"target", true, "code", 1, PL_LOCK_MAX_WHEELS},
    {"start", false, "code", 1, PL_LOCK_MAX_WHEELS},
    {0},
};

static bool read_code(const pl_value *value, size_t row, uint32_t wheels, uint32_t *code,
                      pl_error *error) {
    const char *digits = value->characters.items + row * value->width;
    int width = (int)value->width;
    if (value->width != wheels)
        return pl_fail_item(error, value, row,
                            "\"%.*s\" in %s has %d digits, but the target has %u", width, digits,
                            value->name, width, wheels);
    *code = 0;
    for (int i = 0; i < width; i++) {
        if (digits[i] < '0' || digits[i] > '9')
            return pl_fail_item(error, value, row,
                                "\"%.*s\" in %s is not a code: '%c' is not a digit", width, digits,
                                value->name, digits[i]);
        *code = *code * 10 + (uint32_t)(digits[i] - '0');
    }
    return true;
}

static bool read_start(const pl_record *record, pl_lock *lock, pl_error *error) {
    if (!pl_record_find(record, "start")) return true;
    const pl_value *start = pl_record_need(record, "start", PL_STRING, "\"0000\"", error);
    return start && read_code(start, 0, lock->wheels, &lock->start, error);
}

static bool read_lock(const pl_record *record, pl_instance *instance, const char **note,
                      pl_error *error) {
    const pl_value *target = pl_record_need(record, "target", PL_STRING, "\"0202\"", error);
    if (!target) return false;
    const pl_value *dead =
        pl_record_need(record, "deadends", PL_STRINGS, "[\"0201\",\"0101\"]", error);
    if (!dead) return false;
    if (target->width < 1 || target->width > PL_LOCK_MAX_WHEELS)
        return pl_fail_item(error, target, 0, "target must have 1 to %d digits",
                            PL_LOCK_MAX_WHEELS);

    pl_lock *lock = pl_instance_allocate(instance, pl_lock_bytes(dead->rows), error);
    if (!lock) return false;
    lock->wheels = (uint32_t)target->width;
    lock->dead_count = (uint32_t)dead->rows;
    if (!read_code(target, 0, lock->wheels, &lock->target, error) ||
        !read_start(record, lock, error))
        return false;
    for (size_t i = 0; i < dead->rows; i++) {
        if (!read_code(dead, i, lock->wheels, &lock->dead[i], error)) return false;
        if (lock->dead[i] == lock->target)
            *note = "the target is a dead end, which counts as -1 here; the judge never sends one, "
                    "and published answers differ";
    }
    return true;
}

static void write_lock(const void *instance, FILE *out) {
    const pl_lock *lock = instance;
    int wheels = (int)lock->wheels;
    fputs("\"deadends\":[", out);
    for (uint32_t i = 0; i < lock->dead_count; i++)
        fprintf(out, "%s\"%0*u\"", i ? "," : "", wheels, lock->dead[i]);
    fprintf(out, "],\"target\":\"%0*u\"", wheels, lock->target);
    if (lock->start) fprintf(out, ",\"start\":\"%0*u\"", wheels, lock->start);
}

const pl_generator pl_lock_generator = {
    .puzzle = &pl_lock_puzzle,
    .families = pl_lock_families,
    .boundary_sizes = (const uint32_t[]){1, 2, 3, 5, 0},
    .edge_cases = pl_file_lock_edge_cases,
    .fields = fields,
    .read = read_lock,
    .write = write_lock,
    .picture = &pl_lock_picture,
    .judge = &pl_lock_judge,
};
