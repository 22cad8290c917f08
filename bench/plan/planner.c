#include "bench/plan/planner.h"

#include "bench/system/places.h"
#include "bench/system/remark.h"

static bool is_same_build(const pl_checkout *done, const pl_version *version,
                          pl_build_request request) {
    return done->result.revision == version->revision &&
           strcmp(done->request.command, request.command) == 0 &&
           done->request.overlay->items == request.overlay->items;
}

static bool find_differences(pl_planner *planner, pl_error *error) {
    const pl_versions *versions = &planner->plan->versions;
    pl_revisions revisions = {0};
    for (size_t i = 0; !planner->differences && i < versions->count; i++)
        if (versions->items[i].revision) pl_push(&revisions, *versions->items[i].revision);
    if (revisions.count < 2) return true;
    pl_differences *found = pl_keep_zeros(1, sizeof *found);
    planner->differences = found;
    return pl_find_differences(&revisions, &planner->request->shared, found, error);
}

const pl_build_result *pl_build_version(pl_planner *planner, const pl_version *version,
                                        pl_build_request request, pl_error *error) {
    for (size_t i = 0; i < planner->checkouts.count; i++)
        if (is_same_build(planner->checkouts.items[i], version, request))
            return &planner->checkouts.items[i]->result;

    if (!find_differences(planner, error)) return NULL;
    request.differences = planner->differences;
    pl_checkout *checkout = pl_keep_zeros(1, sizeof *checkout);
    checkout->request = request;
    if (!pl_build_revision(&planner->plan->builds, version->revision, request, &checkout->result,
                           error))
        return NULL;
    if (!pl_check_built(&checkout->result, error)) {
        if (!planner->request->lenient) return NULL;
        pl_remark("puzzlelab: left out: %s", error->message);
    }
    pl_push(&planner->checkouts, checkout);
    return &checkout->result;
}

pl_instances *pl_adopt_instances(pl_planner *planner, pl_instances instances) {
    pl_instances *kept = pl_keep_copy(&instances, sizeof instances);
    pl_push(&planner->plan->instances, kept);
    return kept;
}

void pl_leave_out(pl_planner *planner, const char *what_and_why) {
    pl_texts *omissions = &planner->plan->omissions;
    if (!pl_texts_have(omissions, what_and_why)) pl_push(omissions, what_and_why);
}

static pl_listed_case *find_or_add(pl_planner *planner, const pl_job *job, pl_case c) {
    const char *key = pl_text("%s\n%s\n%s\n%s\n%s", c.puzzle, c.family, c.size, c.params, c.seed);
    size_t place = pl_place_of(planner->places, key);
    if (place != PL_NOWHERE) return planner->listed.items[place];

    pl_set_place(planner->places, key, planner->listed.count);
    pl_listed_case *added = pl_keep_zeros(1, sizeof *added);
    c.lineup = planner->request->lineup;
    c.limits = job->limits;
    c.budget_seconds = job->budget_seconds;
    c.may_run_over = c.lineup == PL_REVISIONS && job->budget_source != PL_BUDGET_OF_A_FLAG;
    added->c = c;
    pl_push(&planner->listed, added);
    return added;
}

pl_listed_case *pl_list_case(pl_planner *planner, const pl_job *job, pl_case c) {
    pl_listed_case *listed = find_or_add(planner, job, c);
    listed->explains = job->explains;
    /* Of the jobs that share a case, the last to say anything decides. */
    if (job->budget_source != PL_USUAL_BUDGET) {
        listed->c.budget_seconds = job->budget_seconds;
        listed->c.budget_was_given = true;
    }
    if (job->has_threshold) {
        listed->c.has_threshold = true;
        listed->c.threshold_percent = job->threshold_percent;
    }
    return listed;
}

void pl_list_variant(pl_listed_case *listed, const pl_version *version, pl_listed_variant variant) {
    pl_variant *own = &variant.variant;
    own->version = version->place;
    own->explained = listed->explains;
    if (version->type == PL_REVISION) own->revision = version->revision;
    for (size_t i = 0; i < listed->variants.count; i++) {
        pl_variant *other = &listed->variants.items[i].variant;
        if (other->version != own->version || other->isa != own->isa ||
            strcmp(other->name, own->name) != 0)
            continue;
        other->explained |= own->explained;
        return;
    }
    pl_push(&listed->variants, variant);
}

const char *pl_claim_params(pl_planner *planner, const void *owner, const char *puzzle,
                            const char *family, const char *params, const char *section) {
    json_int_t own = (json_int_t)(uintptr_t)owner;
    const char *tried = params;
    for (size_t number = 1;; number++) {
        const char *key = pl_text("%s\n%s\n%s", puzzle, family, tried);
        if (!json_object_get(planner->claims, key))
            json_object_set_new_nocheck(planner->claims, key, json_integer(own));
        if (json_integer_value(json_object_get(planner->claims, key)) == own) return tried;
        tried = pl_join(params, ";",
                        pl_text(number > 1 ? "section=%s#%zu" : "section=%s", section, number));
    }
}
