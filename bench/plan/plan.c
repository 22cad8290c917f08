#include "bench/plan/plan.h"

#include <math.h>

#include "bench/plan/join.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

/* Of a time limit: for starting, and for saving and rating the run. */
static const double RESERVED_SECONDS = 0.03, RESERVED_SHARE = 0.01;

static bool take_as_it_is(const pl_jobs *jobs, pl_versions *versions, pl_error *error) {
    pl_version here = {.type = PL_AS_IT_IS};
    for (size_t i = 0; i < jobs->count && !here.revision; i++) {
        if (!jobs->items[i].needs_checkout) continue;
        pl_revision working;
        if (!pl_revision_named(PL_WORKING_TREE, &working, error)) return false;
        here.revision = pl_keep_copy(&working, sizeof working);
    }
    pl_add_version(versions, here);
    return true;
}

static bool has_other_kind(const pl_jobs *jobs, const pl_job_kind *kind) {
    for (size_t i = 0; i < jobs->count; i++)
        if (jobs->items[i].kind != kind) return true;
    return false;
}

/* A suite may hold the puzzles beside a user's own code, whose versions have no solvers. */
static bool build_jobs(pl_planner *planner, pl_error *error) {
    const pl_jobs *jobs = &planner->request->jobs;
    for (size_t i = 0; i < jobs->count; i++) {
        pl_push(&planner->jobs, jobs->items[i]);
        pl_job *job = &planner->jobs.items[planner->jobs.count - 1];
        if (job->kind->build(planner, job, error)) continue;
        bool is_beside_the_point = error->kind == PL_NO_PUZZLES &&
                                   planner->plan->lineup != PL_RIVALS &&
                                   has_other_kind(jobs, job->kind);
        if (!is_beside_the_point) return false;
        pl_remark("puzzlelab: left out: [%s], since these versions have no solvers of the puzzles",
                  job->name);
        planner->jobs.count--;
    }
    return true;
}

static bool start_the_clock(const pl_plan_request *request, pl_plan *plan, pl_error *error) {
    if (request->cpus && !pl_pin_to_cpus(request->cpus, error)) return false;
    double seconds = request->time_limit_seconds;
    plan->deadline =
        pl_now_seconds() + seconds - RESERVED_SECONDS - fmin(1, RESERVED_SHARE * seconds);
    pl_set_deadline(plan->deadline);
    return true;
}

static bool list_job(pl_planner *planner, const pl_job *job, pl_error *error) {
    const pl_versions *versions = &planner->plan->versions;
    for (size_t place = versions->count; place-- > 0;)
        if (!job->kind->list(planner, job, &versions->items[place], error))
            return pl_fail_job(job, error);
    return true;
}

/* A program's benchmarks may depend on its cores, and it may hang while it lists them. */
static bool list_jobs(pl_planner *planner, pl_error *error) {
    bool started = false;
    for (size_t i = 0; i < planner->jobs.count; i++) {
        const pl_job *job = &planner->jobs.items[i];
        if (job->kind->runs_programs && !started) {
            if (!start_the_clock(planner->request, planner->plan, error)) return false;
            started = true;
        }
        if (!list_job(planner, job, error)) return false;
    }
    return started || start_the_clock(planner->request, planner->plan, error);
}

static const char *says_unused(const pl_word *word) {
    return pl_text("%s %.80s matches nothing in this selection", pl_spell_option(word), word->text);
}

/* A word that ends up in no case is a mistake, which must not pass for a clean run. */
static bool check_words_used(pl_planner *planner, pl_error *error) {
    const pl_words *selectors = &planner->request->selectors, *hints = &planner->request->hints;
    for (size_t i = 0; i < selectors->count; i++)
        if (!*selectors->items[i].used)
            return pl_fail_at_word(error, &selectors->items[i], "%s",
                                   says_unused(&selectors->items[i]));
    for (size_t i = 0; i < hints->count; i++) {
        const pl_word *hint = &hints->items[i];
        if (*hint->used) continue;
        if (planner->listed.count == 0)
            return pl_fail_at_word(error, hint, "%s", says_unused(hint));
        pl_leave_out(planner, says_unused(hint));
    }
    return true;
}

static bool any_was_chosen(const pl_plan *plan, const char *file) {
    for (size_t i = 0; i < plan->user_solvers.count; i++)
        if (plan->user_solvers.items[i]->was_chosen &&
            strcmp(plan->user_solvers.items[i]->file, file) == 0)
            return true;
    return false;
}

static bool check_files_used(pl_planner *planner, pl_error *error) {
    const pl_plan *plan = planner->plan;
    for (size_t i = 0; i < plan->user_solvers.count; i++) {
        const pl_user_solver *solver = plan->user_solvers.items[i];
        if (solver->standing == PL_OPTIONAL || any_was_chosen(plan, solver->file)) continue;
        if (solver->standing == PL_EXPECTED)
            return pl_fail(error, PL_BAD_INPUT, "%s solves %s, which is not in this selection",
                           solver->file, solver->workload->name);
        pl_leave_out(planner, pl_text("%s, since --solver does not name it", solver->name));
    }
    return true;
}

static bool check_some_revision_runs(const pl_plan *plan, pl_error *error) {
    const pl_variant *baseline = NULL;
    for (size_t i = 0; i < plan->cases.count; i++) {
        baseline = &plan->cases.items[i].variants.items[plan->cases.items[i].baseline];
        if (!baseline->skipped) return true;
    }
    return !baseline || pl_fail(error, PL_BAD_INPUT, "no revision can be measured; at %s: %s",
                                baseline->revision->label, baseline->skipped);
}

static bool make_plan(pl_planner *planner, pl_error *error) {
    const pl_plan_request *request = planner->request;
    pl_plan *plan = planner->plan;
    plan->lineup = request->lineup;
    plan->versions = request->versions;
    if (request->metric == PL_INSTRUCTIONS_METRIC &&
        !pl_need_program("valgrind", "valgrind", error))
        return false;
    if (plan->versions.count == 0 && !take_as_it_is(&request->jobs, &plan->versions, error))
        return false;
    if (!build_jobs(planner, error) || !list_jobs(planner, error)) return false;

    for (size_t i = 0; i < planner->listed.count; i++)
        pl_join_versions(planner, planner->listed.items[i]);
    if (!check_words_used(planner, error)) return false;
    if (plan->cases.count == 0 && request->filters.count > 0)
        return pl_fail_unmatched(error, &request->filters);
    if (plan->cases.count == 0)
        return pl_fail(error, PL_BAD_INPUT, "the selection matches nothing");
    if (!check_files_used(planner, error)) return false;
    return plan->lineup != PL_REVISIONS || check_some_revision_runs(plan, error);
}

bool pl_make_plan(const pl_plan_request *request, pl_plan *plan, pl_error *error) {
    pl_planner planner = {request, plan, .places = json_object(), .claims = json_object()};
    bool ok = planner.places && planner.claims ? make_plan(&planner, error) : pl_fail_memory(error);
    json_decref(planner.places);
    json_decref(planner.claims);
    return ok;
}

void pl_plan_free(pl_plan *plan) {
    for (size_t i = 0; i < plan->instances.count; i++)
        pl_pool_free(&plan->instances.items[i]->pool);
    pl_build_cache_close(&plan->builds);
}

static bool explains_any(const pl_plan *plan) {
    for (size_t i = 0; i < plan->cases.count; i++)
        if (pl_explained_count(&plan->cases.items[i]) > 0) return true;
    return false;
}

void pl_remark_on_plan(const pl_plan *plan) {
    pl_error missing;
    if (explains_any(plan) && !pl_need_program("valgrind", "valgrind", &missing))
        pl_remark("puzzlelab: note: --explain will count nothing: %s", missing.message);
    for (size_t i = 0; plan->lineup == PL_RIVALS && i < plan->user_solvers.count; i++) {
        const pl_user_solver *solver = plan->user_solvers.items[i];
        if (strcmp(solver->name, solver->own_name) != 0)
            pl_remark("puzzlelab: note: %s runs as %s, since its name is taken", solver->file,
                      solver->name);
    }
    for (size_t i = 0; i < plan->omissions.count; i++)
        pl_remark("puzzlelab: left out: %s", plan->omissions.items[i]);
}
