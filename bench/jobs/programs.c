#include "bench/jobs/programs.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/system/files.h"
#include "bench/system/interrupt.h"
#include "bench/system/scratch.h"

enum { MOST_VARIANTS = 1000 };

typedef struct {
    const pl_build_result **checkouts; /* for each version; NULL where it has none */
    void **notes;                      /* for each race */
    bool has_cases;
    bool has_matches; /* of its own filters */
} built_programs;

bool pl_build_programs(pl_planner *planner, pl_job *job, pl_error *error) {
    const pl_program_job *own = job->own;
    const pl_versions *versions = &planner->plan->versions;
    built_programs *built = job->built = pl_keep_zeros(1, sizeof *built);
    built->checkouts = pl_keep_zeros(versions->count, sizeof(pl_build_result *));
    built->notes = pl_keep_zeros(own->races.count, sizeof *built->notes);

    pl_build_request request = {own->build ? own->build : "true", &own->overlay,
                                .quiet = planner->request->lenient};
    for (size_t i = 0; i < versions->count && versions->items[i].revision; i++) {
        built->checkouts[i] = pl_build_version(planner, &versions->items[i], request, error);
        if (!built->checkouts[i]) return false;
    }
    return true;
}

static bool check_words_matched(const pl_job *job, pl_error *error) {
    const pl_program_job *own = job->own;
    const built_programs *built = job->built;
    if (job->source && !built->has_matches)
        return pl_fail(error, PL_BAD_INPUT, "the filter matches no benchmark of this section");
    if (own->baseline.count == 0) return true;
    const pl_word *baseline = own->baseline.items;
    if (own->baseline_is_own && built->has_cases && !*baseline->used)
        return pl_fail(error, PL_BAD_INPUT, "--baseline '%s' is the name of no variant",
                       baseline->text);
    *baseline->used |= !built->has_cases && (own->baseline_is_own || baseline->file);
    return true;
}

pl_race_listing pl_listing_of(pl_planner *planner, const pl_job *job, size_t race,
                              const pl_version *version) {
    const pl_program_job *own = job->own;
    const built_programs *built = job->built;
    return (pl_race_listing){planner, job, &own->races.items[race], version, &built->notes[race]};
}

bool pl_list_races(pl_planner *planner, const pl_job *job, const pl_version *version,
                   pl_race_lister *list_race, pl_error *error) {
    const pl_program_job *own = job->own;
    for (size_t i = 0; i < own->races.count; i++) {
        pl_race_listing listing = pl_listing_of(planner, job, i, version);
        if (!pl_not_interrupted(error) || !list_race(&listing, error)) return false;
    }
    bool is_last = version->place == 0;
    return !is_last || check_words_matched(job, error);
}

static bool copy_pipe(const char *path, pl_scratch *copy, pl_error *error) {
    bool is_own = strcmp(path, "-") == 0;
    if (is_own && isatty(STDIN_FILENO))
        return pl_fail(error, PL_BAD_INPUT, "--stdin - needs a pipe or a file, not a terminal");
    if (!is_own && access(path, F_OK) != 0)
        return pl_fail(error, PL_BAD_INPUT, "cannot read --stdin %s: %s", path, strerror(ENOENT));
    if (!pl_scratch_open(copy, error)) return false;
    pl_tool cat = {.words = PL_WORDS("cat", "--", path),
                   .in = is_own ? dup(STDIN_FILENO) : 0,
                   .out = copy->descriptor,
                   .watched = true};
    bool ran = pl_run_tool(&cat, error);
    if (is_own) close(cat.in);
    if (!ran || (!cat.ending.breach && cat.ending.wait_status == 0)) return ran;
    bool flooded = cat.ending.breach == PL_FLOODED;
    return pl_fail(error, PL_BAD_INPUT, "cannot read --stdin %s: %s", path,
                   flooded ? "a pipe may hold 1 GiB at most; save it as a file"
                           : pl_describe_end(&cat));
}

/* Every run must read the same, so a pipe is copied. It can be read only once, however many plans
 * are made. */
static bool settle_input(pl_program *p, pl_error *error) {
    static pl_scratch copy;
    struct stat status;
    bool is_own = strcmp(p->input, "-") == 0, is_there = !is_own && stat(p->input, &status) == 0;
    bool may_be_made = p->build || p->setup || p->prepare;
    if (!is_own && !is_there && may_be_made) return true;
    if (is_there && S_ISREG(status.st_mode)) {
        /* Every checkout reads the working tree's. */
        if (p->build) p->input = pl_real_path(p->input);
        return p->input || pl_fail_memory(error);
    }
    if (!copy.stream && !copy_pipe(p->input, &copy, error)) return false;
    p->input = copy.path;
    return true;
}

bool pl_contenders_in(const pl_race_listing *listing, const pl_version *version,
                      pl_contenders *contenders, pl_error *error) {
    const built_programs *built = listing->job->built;
    const pl_build_result *checkout = built->checkouts[version->place];
    for (size_t i = 0; i < listing->race->contenders.count; i++) {
        pl_contender contender = listing->race->contenders.items[i];
        if (version->type == PL_PROGRAM && contender.operand != version->place) continue;
        contender.program.build = checkout;
        contender.program.checker.folder = pl_folder_of(&contender.program);
        contender.skipped = checkout ? checkout->failure : NULL;
        if (contender.program.input && !settle_input(&contender.program, error)) return false;
        pl_push(contenders, contender);
    }
    return true;
}

bool pl_skip_contender(const pl_race_listing *listing, pl_contender *contender, pl_error *error) {
    const pl_build_result *build = contender->program.build;
    if (!build || error->outcome != PL_BAD_INPUT || error->kind == PL_WRONG_CODE) return false;
    contender->skipped = error->message;
    if (listing->planner->request->lenient) return true;
    if (error->kind != PL_WRONG_PROGRAM)
        pl_error_append(error,
                        "; the build must make it, or --overlay bring it from the working tree");
    return pl_fail_within(error, "in the checkout of %s: ", build->revision->label);
}

const char *pl_race_params(const pl_race_listing *listing, const char *puzzle, const char *family) {
    const pl_race *race = listing->race;
    return pl_claim_params(listing->planner, race, puzzle, family, race->point.text, race->section);
}

void pl_note_a_match(const pl_race_listing *listing) {
    ((built_programs *)listing->job->built)->has_matches = true;
}

static bool has_variant(const pl_listed_case *listed, const char *name) {
    for (size_t i = 0; i < listed->variants.count; i++)
        if (strcmp(listed->variants.items[i].variant.name, name) == 0) return true;
    return false;
}

bool pl_list_contender(const pl_race_listing *listing, pl_listed_case *listed,
                       const pl_contender *contender, pl_listed_variant variant, pl_error *error) {
    const pl_program_job *own = listing->job->own;
    if (listed->variants.count == MOST_VARIANTS)
        return pl_fail(error, PL_BAD_INPUT, "a case can hold at most %d variants", MOST_VARIANTS);
    pl_variant *added = &variant.variant, named = *added;
    for (size_t number = 2; listed->c.lineup == PL_RIVALS && has_variant(listed, added->name);
         number++) {
        added->name = pl_text("%s#%zu", named.name, number);
        added->full_name = pl_text("%s#%zu", named.full_name, number);
    }
    added->own = pl_keep_copy(&contender->program, sizeof contender->program);
    added->revision = listing->version->revision;
    added->skipped = contender->skipped;
    if (own->baseline.count > 0 && strcmp(own->baseline.items->text, added->name) == 0) {
        listed->baseline = added->name;
        *own->baseline.items->used = true;
    }
    ((built_programs *)listing->job->built)->has_cases = true;
    pl_list_variant(listed, listing->version, variant);
    return true;
}
