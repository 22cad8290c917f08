#include "bench/display/counterexample.h"

#include "bench/display/table.h"
#include "bench/engines/worker/answers.h"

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
    else if (generator->problem)
        pl_write_problem_instance(generator->problem, instance->data, NULL, out);
    else if (user_solver && user_solver->signature)
        return pl_write_test_case(generator, user_solver->signature, instance->data, out, error);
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
    if (found->status.code == PL_WRONG && *found->status.given)
        fprintf(out, "wrong answer: %s\n", found->status.given);
    else if (found->status.code == PL_WRONG)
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

static void print_problem_answers(const pl_user_problem *problem, const pl_counterexample *found,
                                  FILE *out) {
    const pl_status *status = &found->status;
    fputc('\n', out);
    if (found->right)
        fprintf(out, "right answer: %s\n", pl_excerpt_of(found->right, status->given).text);
    fprintf(out, "%s: ", status->code == PL_WRONG ? "wrong answer" : pl_status_name(status->code));
    pl_print_plain(status->code == PL_WRONG ? status->given : status->cause, PL_FORMAT_TABLE, out);
    fputc('\n', out);
    if (status->code == PL_WRONG && found->original->answer && !problem->reference)
        fprintf(out, "Without a --reference, %s is taken to be right.\n",
                found->original->answered_by);
    if (found->was_shrunk)
        fputs("It was shrunk without knowing the problem's rules, so it may not be a legal "
              "instance; the original is saved too.\n",
              out);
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
        (!generator->problem && !print_answers(generator->puzzle, found, out, error)))
        return false;
    if (generator->problem) print_problem_answers(pl_problem_of(generator), found, out);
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
