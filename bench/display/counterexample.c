#include "bench/display/counterexample.h"

#include "bench/display/table.h"

/* More than anything that the judge could send. */
enum { LARGEST_SHOWN_BYTES = 12000 };

void pl_print_path(const pl_puzzle *puzzle, const void *instance, const pl_path *path, FILE *out) {
    for (size_t step = 0; step < path->length; step++) {
        char text[PL_STEP_TEXT_BYTES];
        puzzle->describe_step(instance, path, step, text);
        fprintf(out, "%s%s", step ? " -> " : "", text);
    }
}

static bool print_instance(const pl_generator *generator, const pl_user_solver *user_solver,
                           const pl_instance *instance, FILE *out, pl_error *error) {
    if (instance->bytes > LARGEST_SHOWN_BYTES)
        fputs("(too large to show)\n", out);
    else if (user_solver && user_solver->signature)
        return pl_write_test_case(user_solver->signature, instance->data, out, error);
    else
        pl_write_instance(generator, instance->data, NULL, out);
    return true;
}

static bool print_answers(const pl_puzzle *puzzle, const pl_counterexample *found, FILE *out,
                          pl_error *error) {
    pl_path path = {0};
    int32_t right = puzzle->path(found->instance.data, &path);
    if (right == PL_OUT_OF_MEMORY) return pl_fail_memory(error);
    fprintf(out, "\nright answer: %d\n", right);
    if (found->status.code == PL_WRONG)
        fprintf(out, "wrong answer: %d\n", found->status.answer);
    else
        fprintf(out, "%s: %s\n", pl_status_name(found->status.code), found->status.cause);
    if (found->instance.bytes <= LARGEST_SHOWN_BYTES) {
        fputs(right == PL_NO_PATH ? "right path:   there is none" : "right path:   ", out);
        pl_print_path(puzzle, found->instance.data, &path, out);
        fputc('\n', out);
    }
    free(path.states);
    return true;
}

bool pl_print_counterexample(const pl_instances *in, const pl_variant *variant,
                             const pl_counterexample *found, FILE *out, pl_error *error) {
    static const char *const kinds[] = {[PL_MINIMAL] = "this minimal instance",
                                        [PL_CUT_SHORT] = "this instance",
                                        [PL_UNREPEATABLE] = "this instance"};
    const pl_generator *generator = in->recipe.generator;
    pl_print_plain(variant->name, PL_FORMAT_TABLE, out);
    fprintf(out, " (%s) fails on %s:\n\n", pl_isa_name(variant->isa),
            found->earlier.data ? "the second of these two instances" : kinds[found->outcome]);
    if ((found->earlier.data &&
         !print_instance(generator, variant->user_solver, &found->earlier, out, error)) ||
        !print_instance(generator, variant->user_solver, &found->instance, out, error) ||
        !print_answers(generator->puzzle, found, out, error))
        return false;
    if (found->earlier.data)
        fputs("It is right on that one alone, so it keeps something from one call to the next.\n",
              out);
    if (found->outcome == PL_UNREPEATABLE)
        fputs(
            "That did not happen again in a fresh process: it may keep something between calls.\n",
            out);
    const char *beyond = variant->user_solver && variant->user_solver->signature
                             ? generator->judge->beyond_limits(found->instance.data)
                             : NULL;
    if (beyond) fprintf(out, "The judge would not send this: %s.\n", beyond);
    return true;
}
