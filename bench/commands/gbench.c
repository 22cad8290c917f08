/* The cases as an ordinary Google Benchmark program, timed in this process. A worker checks each
 * solver first, so that one which crashes or hangs does not take the rest down. */
#include <fcntl.h>
#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/engines/worker/answers.h"
#include "bench/engines/worker/batch.h"
#include "bench/engines/worker/check.h"
#include "bench/engines/worker/reference.h"
#include "bench/engines/worker/workspace.h"
#include "bench/system/remark.h"

typedef struct program program;

typedef struct {
    program *owner;
    size_t case_index;
    const pl_variant *variant;
    bool checked;
    pl_status status;
    pl_subject subject;
    pl_pool_view arguments; /* a solution's pool */
} benchmark;

struct program {
    pl_plan plan;
    PL_ARRAY(benchmark) benchmarks;
    pl_pool_view *pools; /* by case; each is made when first needed, as a filter may skip most */
    pl_workspace workspace;
    pl_scratch answers; /* of solutions */
    bool broken;
    pl_error *error;
};

static bool check_and_load(benchmark *b, const pl_case *c) {
    const pl_variant *variant = b->variant;
    pl_error *error = b->owner->error;
    const pl_user_solver *own = variant->user_solver;
    if (own && own->language && own->language->adapter) {
        pl_status_set(&b->status, PL_SKIPPED, PL_NO_INSTANCE,
                      "only compiled code can run in this process");
        return true;
    }
    pl_process process;
    pl_reply total;
    bool ok = pl_start_for_whole_pool(&process, c->instances, variant, c->limits, error) &&
              pl_check_answers(&process, c->instances, PL_ANSWER_POISONED, &total, error);
    pl_process_stop(&process);
    b->status = process.status;
    if (!ok || b->status.code != PL_OK) return ok;
    if (own && own->signature) {
        const pl_pool *arguments = pl_pool_as_arguments(&c->instances->pool, own->signature, error);
        pl_calling calling;
        const char *misfit; /* which the worker has ruled out */
        return arguments && pl_pool_map(arguments->descriptor, &b->arguments, error) &&
               pl_find_calling(own, arguments, &calling, &misfit, error) &&
               pl_subject_load_solution(&b->subject, own->library, b->owner->answers.path, &calling,
                                        error);
    }
    if (own)
        return pl_subject_load_plugin(&b->subject, c->instances->pool.workload->generator->puzzle,
                                      own->library, own->function, error);
    b->subject = pl_subject_built_in(c->instances->pool.workload->generator->puzzle,
                                     variant->solver, variant->isa);
    return true;
}

/* Sends standard output to `to`, and returns where it went before. Closes `to`. */
static int divert_output(int to) {
    fflush(stdout);
    int before = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(to, STDOUT_FILENO);
    close(to);
    return before;
}

static bool get_ready(benchmark *b, pl_batch *batch) {
    program *p = b->owner;
    pl_case *c = &p->plan.cases.items[b->case_index];
    pl_pool_view *pool = &p->pools[b->case_index];
    if (!pool->memory && !(pl_prepare_instances(c->instances, p->error) &&
                           pl_pool_map(c->instances->pool.descriptor, pool, p->error)))
        return false;
    if (!b->checked && !check_and_load(b, c)) return false;
    b->checked = true;
    if (b->status.code != PL_OK) return true;
    batch->subject = &b->subject;
    batch->pool = b->arguments.memory ? &b->arguments : pool;
    batch->count = pool->count;
    if (!pl_workspace_reserve(&p->workspace, pl_workspace_needed(&b->subject.kernel, pool),
                              p->error))
        return false;
    pl_workspace_touch(&p->workspace);
    batch->workspace = p->workspace.pages;
    return true;
}

static void run_benchmark(pl_benchmark_state *state, void *context) {
    benchmark *b = context;
    program *p = b->owner;
    const pl_case *c = &p->plan.cases.items[b->case_index];
    uint64_t unwatched;
    pl_batch batch = {.solves_begun = &unwatched};
    /* What a user solver prints must stay out of the results. */
    int results =
        b->variant->user_solver ? divert_output(open("/dev/null", O_WRONLY | O_CLOEXEC)) : -1;
    p->broken = p->broken || !get_ready(b, &batch);
    if (p->broken) {
        pl_skip_with_error(state, p->error->message);
    } else if (b->status.code != PL_OK) {
        pl_skip_with_error(state, pl_text("%s: %s", pl_status_name(b->status.code),
                                          pl_explain_status(c->instances, &b->status)));
    } else {
        pl_set_label(state, pl_isa_name(b->variant->isa));
        pl_run_block(state, &batch);
        pl_answer_sink sink = {&c->instances->pool, .status = &b->status};
        if (b->subject.solution) {
            pl_flush_answers(b->subject.solution, false);
            p->broken = !pl_take_answer_file(sink, &p->answers, p->error);
        } else if (batch.wrong) {
            p->broken = !pl_take_number(sink, batch.wrong_instance, batch.wrong_answer, p->error);
        }
    }
    if (results >= 0) close(divert_output(results));
}

static void register_benchmark(benchmark *b) {
    const pl_case *c = &b->owner->plan.cases.items[b->case_index];
    const char *name = pl_name_benchmark(
        c, b->variant->name, pl_has_namesake(c, b->variant) ? pl_isa_name(b->variant->isa) : "");
    pl_gb_add(name, run_benchmark, b);
}

static void register_all(program *p) {
    p->pools = pl_keep_zeros(p->plan.cases.count, sizeof *p->pools);
    for (size_t i = 0; i < p->plan.cases.count; i++) {
        const pl_case *c = &p->plan.cases.items[i];
        for (size_t j = 0; j < c->variants.count; j++) {
            benchmark b = {.owner = p, .case_index = i, .variant = &c->variants.items[j]};
            pl_push(&p->benchmarks, b);
        }
    }
    for (size_t i = 0; i < p->benchmarks.count; i++) register_benchmark(&p->benchmarks.items[i]);
}

/* Google Benchmark gives no way to return from this, and would itself exit with 0. */
static void on_bad_flag(void) {
    pl_remark("puzzlelab: a --benchmark_ flag has a value that Google Benchmark does not take");
    _exit(PL_BAD_INPUT);
}

static const char *passed_value(const pl_invocation *call, const char *flag) {
    for (size_t i = call->passed_on.count; i-- > 0;)
        if (strncmp(call->passed_on.items[i], flag, strlen(flag)) == 0)
            return call->passed_on.items[i] + strlen(flag);
    return NULL;
}

static bool pass_flags_on(const pl_invocation *call, pl_error *error) {
    int argc = (int)call->passed_on.count + 1;
    char **argv = pl_keep_zeros((size_t)argc + 1, sizeof *argv);
    argv[0] = call->command_line[0];
    for (int i = 1; i < argc; i++) argv[i] = call->passed_on.items[i - 1];
    pl_gb_initialize(&argc, argv, on_bad_flag);
    return argc == 1 || pl_fail(error, PL_BAD_INPUT,
                                "Google Benchmark does not take '%.80s'; its flags are "
                                "written --benchmark_NAME=VALUE",
                                argv[1]);
}

static bool run_all(program *p, const pl_invocation *call) {
    register_all(p);
    const char *out = passed_value(call, "--benchmark_out="),
               *format = passed_value(call, "--benchmark_out_format=");
    if (out && !*out) out = NULL;
    FILE *probe = out ? fopen(out, "ae") : NULL;
    if (out && !probe) return pl_fail_to(p->error, "write", out);
    if (probe) fclose(probe);

    bool written = true, json_out = out && (!format || strcmp(format, "json") == 0);
    if (pl_gb_run(json_out ? &written : NULL) == 0)
        return pl_fail(
            p->error, PL_BAD_INPUT,
            "--benchmark_filter matches nothing; --benchmark_list_tests shows the names");
    if (p->broken) return false;
    if (!written) return pl_fail(p->error, PL_CANNOT_RUN, "cannot write all of %s", out);
    size_t failed = 0;
    for (size_t i = 0; i < p->benchmarks.count; i++)
        failed += pl_counts_against(p->benchmarks.items[i].status.code);
    return failed == 0 || pl_fail(p->error, PL_VERDICT_AGAINST, "%zu of %zu benchmarks failed",
                                  failed, p->benchmarks.count);
}

bool pl_command_gbench(pl_invocation *call, pl_error *error) {
    program p = {.error = error};
    bool ok = pass_flags_on(call, error) && pl_read_plan(call, PL_FOR_PROFILING, &p.plan, error) &&
              pl_scratch_open(&p.answers, error) && run_all(&p, call);
    for (size_t i = 0; p.pools && i < p.plan.cases.count; i++) pl_pool_unmap(&p.pools[i]);
    for (size_t i = 0; i < p.benchmarks.count; i++) pl_pool_unmap(&p.benchmarks.items[i].arguments);
    pl_scratch_close(&p.answers);
    pl_workspace_free(&p.workspace);
    pl_plan_free(&p.plan);
    return ok;
}
