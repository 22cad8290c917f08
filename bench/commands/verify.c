#include "bench/build/sanitizers.h"
#include "bench/commands/setup.h"
#include "bench/display/counterexample.h"
#include "bench/display/progress.h"
#include "bench/engines/worker/check.h"
#include "bench/engines/worker/reference.h"
#include "bench/runs/verification.h"
#include "bench/system/scratch.h"

/* On what the judge could send, a solution that passes these is stuck, and a status should be
 * quick. */
static const pl_limits JUDGE_LIMITS = {.timeout_seconds = 1.5, .memory_bytes = 256 << 20};

/* One that finishes the shrunk instance within this is only slow. */
static const double LAST_CHANCE_SECONDS = 5;

/* One solver on one instruction set, over all cases. */
typedef struct {
    const pl_workload *workload;
    pl_variant variant;
    size_t cases, right_answers;
    pl_pace pace;
    bool unchecked; /* nothing but itself bears its answers out */
    /* The one answer of all its cases so far, if a stub could give it; "" once there is another. */
    const char *only_answer;
    pl_status first_failure;
    const char *skip_reason; /* for the first case that it skipped */
    const char *where;
} tally;

typedef struct {
    pl_plan plan;
    pl_limits judge_limits;
    bool forgives; /* slowness, without --timeout */
    bool reads_files;
    bool keeps_rows;  /* with --out */
    pl_folder folder; /* without a path until there is something to save */
    bool saved_failure;
    PL_ARRAY(tally) tallies;
    size_t claims, disputed; /* "expected" answers that the reference does not share */
} verification;

static tally *tally_for(verification *v, const pl_case *c, const pl_variant *variant) {
    for (size_t i = 0; i < v->tallies.count; i++) {
        tally *t = &v->tallies.items[i];
        if (t->variant.solver == variant->solver && t->variant.isa == variant->isa) return t;
    }
    tally fresh = {.workload = c->instances->pool.workload,
                   .variant = *variant,
                   .skip_reason = "",
                   .where = ""};
    pl_push(&v->tallies, fresh);
    return &v->tallies.items[v->tallies.count - 1];
}

static void count(tally *t, const pl_case *c, const pl_status *status) {
    t->cases += status->code != PL_SKIPPED;
    t->right_answers += status->right_answers;
    if (status->code == PL_SKIPPED && !*t->skip_reason) t->skip_reason = status->cause;
    if (!pl_counts_against(status->code) || t->first_failure.code != PL_OK) return;
    const char *cause = pl_explain_status(c->instances, status);
    bool names_its_file = status->instance != PL_NO_INSTANCE &&
                          c->instances->pool.items.items[status->instance].line > 0;
    t->where = pl_join(names_its_file ? "" : c->title, ": ", cause);
    t->first_failure = *status;
}

/* A solver's row shows only its first failure, but a file's author wants every line. */
static bool list_disputes(verification *v, const pl_case *c, pl_progress *progress,
                          pl_error *error) {
    const pl_pool *pool = &c->instances->pool;
    if (pool->workload->checker.method == PL_CHECK_NONE) return true;
    for (size_t i = 0; i < pool->items.count; i++) {
        const pl_pool_item *item = &pool->items.items[i];
        if (!item->claim) continue;
        v->claims += c->instances->origin != PL_EDGE_CASES;
        bool holds = true;
        if (item->answer &&
            !pool->workload->methods->accepts(pool, i, item->claim, item->answer, &holds, error))
            return false;
        if (holds) continue;
        pl_progress_end_case(progress);
        pl_print_plain(pl_instance_place(c->instances, i), PL_FORMAT_TABLE, stdout);
        printf(": wrong: expected is %s, but the answer is %s\n",
               pl_excerpt_of(item->claim, item->answer), pl_excerpt_of(item->answer, item->claim));
        v->disputed++;
    }
    return pl_flush_results(error);
}

static bool show_last_words(const pl_case *c, const pl_variant *variant, pl_limits limits,
                            const pl_counterexample *found, pl_error *error) {
    pl_scratch messages = {0};
    pl_status again;
    bool ok = pl_scratch_open(&messages, error);
    limits.messages = messages.descriptor;
    ok = ok && pl_replay(c->instances, variant, limits, found, &again, error) &&
         pl_trim_sanitizer_report(&messages, error);
    if (ok) pl_scratch_show(&messages, 14, stdout);
    pl_scratch_close(&messages);
    return ok;
}

static bool show_failure(verification *v, const pl_case *c, const pl_variant *variant,
                         pl_limits limits, const pl_counterexample *found, pl_error *error) {
    if (!pl_print_counterexample(c->instances, variant, found, stdout, error)) return false;
    bool has_last_words = variant->user_solver && found->status.code == PL_CRASH;
    if (has_last_words && !show_last_words(c, variant, limits, found, error)) return false;
    putchar('\n');
    if (!v->folder.path && !pl_folder_create(&v->folder, NULL, error)) return false;
    v->saved_failure = true;
    return pl_verification_add_failure(&v->folder, &c->instances->pool, found, error);
}

/* The disputes have shown that already. */
static bool is_the_files_fault(const pl_pool *pool, const pl_status *status) {
    const pl_pool_item *item = &pool->items.items[status->instance];
    bool held_to_claim = item->answer && pl_right_answer(pool, status->instance) == item->claim;
    return status->code == PL_WRONG && held_to_claim && strcmp(status->given, item->answer) == 0;
}

/* Shows the failure, unless the solution turns out to be only slow. */
static bool investigate(verification *v, const pl_case *c, tally *t, pl_limits limits,
                        const pl_status *status, pl_error *error) {
    if (status->instance == PL_NO_INSTANCE || status->code == PL_ERROR) return true;
    const pl_instances *in = c->instances;
    if (is_the_files_fault(&in->pool, status)) return true;

    pl_counterexample found;
    pl_status last = *status;
    pl_limits patient = limits;
    patient.timeout_seconds = LAST_CHANCE_SECONDS;
    bool may_be_slow = status->code == PL_TIMEOUT && v->forgives && t->variant.user_solver &&
                       t->variant.user_solver->signature && in->within_judge_limits;
    bool ok = pl_shrink(in, &t->variant, limits, status, &found, error) &&
              (!may_be_slow || pl_replay(in, &t->variant, patient, &found, &last, error));
    t->pace.slow |= last.code != status->code;
    ok =
        ok && (last.code != status->code || show_failure(v, c, &t->variant, limits, &found, error));
    pl_counterexample_free(&found);
    return ok;
}

/* Waiting out a limit again, or reporting a user's one bug sixty times, would show nothing new. */
static bool is_out(const tally *t) {
    pl_status_code status = t->first_failure.code;
    return status == PL_TIMEOUT || (status != PL_OK && t->variant.user_solver);
}

static void note_answers(tally *t, const pl_instances *in) {
    const char *own = pl_answers_tell_nothing(in) ? in->pool.items.items->answer : "";
    t->only_answer = !t->only_answer || strcmp(t->only_answer, own) == 0 ? pl_text("%s", own) : "";
}

static bool has_only_one_answer(const tally *t) {
    return t->only_answer && *t->only_answer;
}

static bool verify_variant(verification *v, const pl_case *c, const pl_variant *variant,
                           pl_progress *progress, pl_status *status, pl_error *error) {
    tally *t = tally_for(v, c, variant);
    bool failed_before = t->first_failure.code != PL_OK;
    pl_limits limits =
        variant->user_solver && c->instances->within_judge_limits ? v->judge_limits : c->limits;
    if (is_out(t))
        pl_status_set(status, PL_SKIPPED, PL_NO_INSTANCE, "failed in an earlier case");
    else if (!pl_check_variant(c->instances, variant, limits, &t->pace, status, error))
        return false;
    if (!failed_before && pl_counts_against(status->code)) {
        bool was_slow = t->pace.slow;
        pl_progress_end_case(progress);
        if (!investigate(v, c, t, limits, status, error)) return false;
        if (t->pace.slow && !was_slow)
            return verify_variant(v, c, variant, progress, status, error);
    }
    t->unchecked |= status->code == PL_OK && !pl_is_checked(c->instances, variant);
    note_answers(t, c->instances);
    count(t, c, status);
    return true;
}

static bool verify_case(verification *v, const pl_case *c, pl_progress *progress, pl_error *error) {
    /* A file's expected answers are checked in any event, and a saved row needs its workload. */
    bool wanted = c->instances->origin != PL_FROM_A_FAMILY || v->keeps_rows;
    for (size_t i = 0; !wanted && i < c->variants.count; i++)
        wanted = !is_out(tally_for(v, c, &c->variants.items[i]));
    if (!wanted) return true;
    if (!pl_prepare_instances(c->instances, error) || !list_disputes(v, c, progress, error))
        return false;
    pl_status *statuses = pl_keep_zeros(c->variants.count, sizeof *statuses);
    for (size_t i = 0; i < c->variants.count; i++)
        if (!verify_variant(v, c, &c->variants.items[i], progress, &statuses[i], error))
            return false;
    return !v->keeps_rows || pl_verification_add(&v->folder, c, statuses, error);
}

static const char *detail_of(const tally *t) {
    if (t->first_failure.code == PL_OK && t->pace.passed_over > 0)
        return pl_text("slow%s: %zu instances were left out",
                       t->pace.slow ? ", perhaps too slow for the judge" : "", t->pace.passed_over);
    if (t->cases == 0) return t->skip_reason;
    if (has_only_one_answer(t) && !*t->where)
        return pl_text("it ran, but every instance has the answer %s; --generate can make others",
                       t->only_answer);
    if (t->unchecked && !*t->where)
        return "it ran, but nothing says that all its answers are right; give a --reference";
    return t->where;
}

static bool report(const verification *v, pl_error *error) {
    bool has_puzzles = false;
    for (size_t i = 0; i < v->tallies.count; i++)
        has_puzzles |= v->tallies.items[i].workload->generator != NULL;
    pl_table table = {.headings = {has_puzzles ? "puzzle" : "function",
                                   has_puzzles ? "solver" : "variant", "isa", ">cases",
                                   ">right answers", "status", "detail"}};
    size_t failed = 0, right_answers = 0;
    for (size_t i = 0; i < v->tallies.count; i++) {
        const tally *t = &v->tallies.items[i];
        size_t borne_out = t->unchecked || has_only_one_answer(t) ? 0 : t->right_answers;
        pl_table_cell(&table, t->workload->names_one_of_many ? "" : t->workload->name);
        pl_table_cell(&table, t->variant.solver->name);
        pl_table_cell(&table, has_puzzles ? pl_isa_name(t->variant.isa) : "");
        pl_table_cell(&table, pl_text("%zu", t->cases));
        pl_table_cell(&table, pl_text("%zu", borne_out));
        pl_table_cell(&table, pl_status_name(t->cases ? t->first_failure.code : PL_SKIPPED));
        pl_table_cell(&table, detail_of(t));

        failed += t->first_failure.code != PL_OK;
        right_answers += borne_out;
    }
    pl_table_print(&table, PL_FORMAT_TABLE, stdout);
    if (v->saved_failure) {
        fputs("\nSaved for --input: ", stdout);
        pl_print_plain(v->folder.path, PL_FORMAT_TABLE, stdout);
        puts("/failures.jsonl");
    }
    for (const tally *t = v->tallies.items; t < v->tallies.items + v->tallies.count; t++)
        if (t->first_failure.code == PL_ERROR && t->variant.user_solver &&
            t->variant.user_solver->was_named)
            return pl_fail(error, PL_BAD_INPUT, "%s: %s", t->variant.user_solver->file, t->where);
    if (v->claims > 0 || v->reads_files)
        printf("\nChecked %zu claimed answer%s.\n", v->claims, v->claims == 1 ? "" : "s");
    if (v->disputed > 0)
        return pl_fail(error, PL_VERDICT_AGAINST,
                       "the reference disagrees with \"expected\" in %zu instance%s", v->disputed,
                       v->disputed == 1 ? "" : "s");
    if (failed > 0)
        return pl_fail(error, PL_VERDICT_AGAINST, "%zu of %zu rows failed", failed,
                       v->tallies.count);
    if (right_answers == 1)
        puts("\nAll answers are right, though there was only one.");
    else if (right_answers > 0)
        printf("\nAll %zu answers are right.\n", right_answers);
    else if (v->claims == 0)
        puts("\nNothing was checked.");
    return true;
}

static bool verify_plan(verification *v, pl_error *error) {
    pl_progress progress = pl_progress_for(&v->plan);
    bool ok = true;
    for (size_t i = 0; ok && i < v->plan.cases.count; i++) {
        pl_progress_begin_case(&progress, i);
        ok = verify_case(v, &v->plan.cases.items[i], &progress, error);
        pl_progress_end_case(&progress);
        pl_pool_free(&v->plan.cases.items[i].instances->pool);
    }
    return ok && (!v->folder.path || pl_verification_end(&v->folder, error)) && report(v, error);
}

bool pl_command_verify(pl_invocation *call, pl_error *error) {
    const char *out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    verification v = {.forgives = !pl_has_option(&call->flags, PL_OPTION_TIMEOUT),
                      .reads_files = pl_has_option(&call->flags, PL_OPTION_INPUT),
                      .keeps_rows = out,
                      .judge_limits = JUDGE_LIMITS};
    bool ok = pl_read_limits(&call->flags, &v.judge_limits, error) &&
              pl_read_plan(call, PL_FOR_CHECKING, &v.plan, error) &&
              (!out || pl_folder_create_anew(&v.folder, out, error)) && verify_plan(&v, error);
    pl_plan_free(&v.plan);
    return ok;
}
