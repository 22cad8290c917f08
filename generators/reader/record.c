#include "generators/reader/record.h"

void pl_record_clear(pl_record *record) {
    for (size_t i = 0; i < record->values.count; i++) {
        free(record->values.items[i].numbers.items);
        free(record->values.items[i].characters.items);
        free(record->values.items[i].lines.items);
        free(record->values.items[i].key);
    }
    free(record->values.items);
    *record = (pl_record){0};
}

const pl_value *pl_record_find(const pl_record *record, const char *name) {
    for (size_t i = 0; i < record->values.count; i++)
        if (strcmp(record->values.items[i].field.name, name) == 0) return &record->values.items[i];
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

static size_t line_in_run(const pl_line_run *run, size_t item) {
    return run->line + (item - run->item) * run->stride;
}

bool pl_value_note_line(pl_value *value, size_t item, size_t line, pl_error *error) {
    if (value->lines.count > 0) {
        pl_line_run *run = &value->lines.items[value->lines.count - 1];
        if (item == run->item + 1) run->stride = line - run->line;
        if (line_in_run(run, item) == line) return true;
    }
    return pl_append(&value->lines, ((pl_line_run){item, line, 0}), error);
}

size_t pl_value_line(const pl_value *value, size_t item) {
    for (size_t i = value->lines.count; i-- > 0;)
        if (value->lines.items[i].item <= item) return line_in_run(&value->lines.items[i], item);
    return value->line;
}
