#include "bench/display/counterexample.h"

#include "bench/display/table.h"

/* More than anything that the judge could send. */
enum { LARGEST_SHOWN_BYTES = 12000 };

static bool print_instance(const pl_workload *w, const pl_signature *signature,
                           const pl_instance *instance, FILE *out, pl_error *error) {
    if (instance->bytes <= LARGEST_SHOWN_BYTES)
        return w->methods->show(w, signature, instance->data, out, error);
    fputs("(too large to show)\n", out);
    return true;
}

static void print_answers(const pl_counterexample *found, FILE *out) {
    const pl_status *status = &found->status;
    bool wrong = status->code == PL_WRONG;
    fputc('\n', out);
    if (found->right)
        fprintf(out, "right answer: %s\n",
                pl_excerpt_of(found->right, wrong ? status->given : NULL));
    fprintf(out, "%s: ", wrong ? "wrong answer" : pl_status_name(status->code));
    pl_print_plain(wrong ? status->given : status->cause, PL_FORMAT_TABLE, out);
    fputc('\n', out);
}

static void print_remarks(const pl_instances *in, const pl_signature *signature,
                          const pl_counterexample *found, FILE *out) {
    const pl_workload *w = in->pool.workload;
    const pl_reference *reference = in->pool.items.items[found->index].answered_by;
    if (found->status.code == PL_WRONG && reference && !w->trusts_its_reference)
        fprintf(out, "Without a --reference, %s is taken to be right.\n", reference->solver->name);
    if (found->was_shrunk && !w->methods->knows_its_rules)
        fputs("It was shrunk without knowing the problem's rules, so it may not be a legal "
              "instance; the original is saved too.\n",
              out);
    if (found->earlier.data)
        fputs("It is right if that is its only call, so it keeps something from one call to the "
              "next.\n",
              out);
    if (found->outcome == PL_UNREPEATABLE)
        fputs(
            "That did not happen again in a fresh process: it may keep something between calls.\n",
            out);
    const char *beyond = signature ? w->methods->beyond_limits(w, found->instance.data) : NULL;
    if (beyond) fprintf(out, "The judge would not send this: %s.\n", beyond);
}

bool pl_print_counterexample(const pl_instances *in, const pl_variant *variant,
                             const pl_counterexample *found, FILE *out, pl_error *error) {
    const pl_workload *w = in->pool.workload;
    const pl_signature *signature = variant->user_solver ? variant->user_solver->signature : NULL;
    const char *which = found->outcome == PL_MINIMAL ? "this minimal instance" : "this instance";
    if (found->earlier.data) which = "the second of these two instances";
    pl_print_plain(variant->name, PL_FORMAT_TABLE, out);
    if (!variant->user_solver) fprintf(out, " (%s)", pl_isa_name(variant->isa));
    fprintf(out, " fails on %s:\n\n", which);

    if (found->earlier.data && !print_instance(w, signature, &found->earlier, out, error))
        return false;
    if (!print_instance(w, signature, &found->instance, out, error)) return false;
    print_answers(found, out);
    bool is_shown = found->instance.bytes <= LARGEST_SHOWN_BYTES;
    if (is_shown && !w->methods->explain(w, found->instance.data, out, error)) return false;
    print_remarks(in, signature, found, out);
    return true;
}
