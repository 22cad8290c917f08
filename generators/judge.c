#include "generators/judge.h"

size_t pl_signature_arity(const pl_signature *signature) {
    size_t count = 0;
    while (count < PL_MOST_ARGUMENTS && signature->parameters[count].key) count++;
    return count;
}

static bool is_text(const pl_argument *argument) {
    return argument->shape == PL_STRING || argument->shape == PL_STRINGS;
}

void *pl_argument_allocate(pl_argument *argument, size_t rows, size_t width) {
    argument->rows = rows;
    argument->width = width;
    argument->items = malloc(rows * width * (is_text(argument) ? 1 : sizeof(int)) + 1);
    return argument->items;
}

bool pl_arguments_for(const pl_signature *signature, const void *instance,
                      pl_argument arguments[PL_MOST_ARGUMENTS]) {
    for (size_t i = 0; i < PL_MOST_ARGUMENTS; i++)
        arguments[i] = (pl_argument){.shape = signature->parameters[i].shape};
    return signature->fill(instance, arguments);
}

void pl_arguments_free(pl_argument arguments[PL_MOST_ARGUMENTS]) {
    for (size_t i = 0; i < PL_MOST_ARGUMENTS; i++) free(arguments[i].items);
}

static void write_row(const pl_argument *argument, size_t row, FILE *out) {
    size_t first = row * argument->width;
    if (is_text(argument)) {
        fprintf(out, "\"%.*s\"", (int)argument->width, (const char *)argument->items + first);
        return;
    }
    fputc('[', out);
    for (size_t i = 0; i < argument->width; i++)
        fprintf(out, i ? ",%d" : "%d", ((const int *)argument->items)[first + i]);
    fputc(']', out);
}

bool pl_write_test_case(const pl_signature *signature, const void *instance, FILE *out,
                        pl_error *error) {
    pl_argument arguments[PL_MOST_ARGUMENTS];
    bool ok = pl_arguments_for(signature, instance, arguments) || pl_fail_memory(error);
    for (size_t i = 0; ok && i < pl_signature_arity(signature); i++) {
        bool nested = arguments[i].shape == PL_STRINGS || arguments[i].shape == PL_NUMBER_ROWS;
        fputs(nested ? "[" : "", out);
        for (size_t row = 0; row < arguments[i].rows; row++) {
            fputs(row ? "," : "", out);
            write_row(&arguments[i], row, out);
        }
        fputs(nested ? "]\n" : "\n", out);
    }
    pl_arguments_free(arguments);
    return ok;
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
