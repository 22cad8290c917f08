#include "generators/reader/record.h"

void pl_record_clear(pl_record *record) {
    for (size_t i = 0; i < record->values.count; i++) {
        free(record->values.items[i].numbers.items);
        free(record->values.items[i].characters.items);
        free(record->values.items[i].lines.items);
    }
    free(record->values.items);
    *record = (pl_record){0};
}

const pl_value *pl_record_find(const pl_record *record, const char *name) {
    for (size_t i = 0; i < record->values.count; i++)
        if (strcmp(record->values.items[i].name, name) == 0) return &record->values.items[i];
    return NULL;
}

bool pl_shape_passes(pl_shape given, pl_shape wanted) {
    if (wanted == PL_NUMBER || wanted == PL_STRING) return given == wanted || given == PL_NUMBER;
    return given == wanted || given == PL_EMPTY_LIST;
}

const pl_value *pl_record_need(const pl_record *record, const char *name, pl_shape shape,
                               const char *example, pl_error *error) {
    static const char *const shapes[] = {
        "a number", "a list of numbers", "a list of lists of numbers",
        "a string", "a list of strings", "an empty list"};
    const pl_value *value = pl_record_find(record, name);
    if (!value) {
        (void)pl_fail_at(error, record->file, record->line,
                         "%s is missing; give it as in \"%s\":%s", name, name, example);
        return NULL;
    }
    if (pl_shape_passes(value->shape, shape)) return value;
    (void)pl_fail_at(error, value->file, value->line, "%s must be %s, such as %s, not %s", name,
                     shapes[shape], example, shapes[value->shape]);
    return NULL;
}

size_t pl_value_line(const pl_value *value, size_t item) {
    size_t below = 0;
    while (below < value->lines.count && value->lines.items[below] <= item) below++;
    return value->line + below;
}
