#include "bench/plan/sections.h"

#include "bench/plan/entries.h"
#include "bench/plan/selection.h"
#include "bench/plan/suite.h"
#include "bench/system/remark.h"

static bool mentions(const pl_settings *settings, const pl_word *assignment) {
    const char *key = pl_text("{%.*s}", (int)strcspn(assignment->text, "="), assignment->text);
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        for (size_t i = 0; i < settings->of[option].count; i++)
            if (strstr(settings->of[option].items[i].text, key)) return true;
    return false;
}

static bool has_key(const pl_words *words, size_t count, const pl_word *assignment) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(words->items[i].text, assignment->text, strcspn(assignment->text, "=") + 1) ==
            0)
            return true;
    return false;
}

/* Each key takes its values from the first layer that has it. One from outside the section counts
 * only where it is used. */
static bool merge_assignments(const pl_selection *layers, pl_option option, pl_settings *merged,
                              pl_error *error) {
    pl_words all = {0};
    bool ok = true;
    for (int layer = 0; layer < PL_LAYERS; layer++) {
        const pl_words *words = &layers->layers[layer]->of[option];
        for (size_t i = 0, above = all.count; ok && i < words->count; i++) {
            pl_word *word = &words->items[i];
            if (layer != PL_SECTION && !mentions(merged, word)) continue;
            word->used = true;
            ok = has_key(&all, above, word) || pl_append(&all, *word, error);
        }
    }
    merged->of[option] = all;
    if (all.items) pl_keep(all.items);
    return ok;
}

static bool add_section(pl_plan *plan, pl_settings *flags, pl_suite *suite, pl_section *own,
                        pl_error *error) {
    pl_selection layers = {.layers = {flags, &own->settings, &suite->shared}};
    pl_program_section s = {.name = own->name};
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        s.flags.of[option] = *pl_chosen(&layers, option);
    /* The command line's filters narrow these. */
    s.flags.of[PL_OPTION_FILTER] =
        (pl_has_option(&own->settings, PL_OPTION_FILTER) ? &own->settings : &suite->shared)
            ->of[PL_OPTION_FILTER];
    if (pl_has_option(&own->settings, PL_OPTION_COMMAND)) s.flags.of[PL_OPTION_GBENCH].count = 0;
    const pl_words *programs =
        &s.flags
             .of[pl_has_option(&s.flags, PL_OPTION_GBENCH) ? PL_OPTION_GBENCH : PL_OPTION_COMMAND];
    const char **operands = pl_keep_zeros(programs->count + 1, sizeof *operands);
    for (size_t i = 0; i < programs->count; i++) operands[i] = programs->items[i].text;
    s.operands = operands;
    s.source = programs->items;
    return merge_assignments(&layers, PL_OPTION_SET, &s.flags, error) &&
           merge_assignments(&layers, PL_OPTION_VARY, &s.flags, error) &&
           pl_append(&plan->sections, s, error);
}

static bool check_keys_used(const pl_settings *settings, pl_error *error) {
    static const pl_option options[] = {PL_OPTION_SET, PL_OPTION_VARY};
    for (size_t i = 0; i < PL_LENGTH(options); i++) {
        for (size_t j = 0; j < settings->of[options[i]].count; j++) {
            const pl_word *word = &settings->of[options[i]].items[j];
            if (word->used) continue;
            pl_error_set(error, PL_BAD_INPUT, "no section uses {%.*s}",
                         (int)strcspn(word->text, "="), word->text);
            return pl_fail_word(error, word);
        }
    }
    return true;
}

static bool gather(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    pl_settings *flags = request->flags;
    if (!pl_has_option(flags, PL_OPTION_SUITE)) {
        pl_program_section s = {.name = "", .flags = *flags, .operands = request->operands};
        s.flags.of[PL_OPTION_FILTER].count = 0;
        return pl_append(&plan->sections, s, error);
    }
    for (size_t i = 0; i < flags->suites->all.count; i++) {
        pl_suite *suite = &flags->suites->all.items[i];
        for (size_t j = 0; j < suite->sections.count; j++)
            if (!add_section(plan, flags, suite, &suite->sections.items[j], error)) return false;
        if (!check_keys_used(&suite->shared, error)) return false;
    }
    return check_keys_used(flags, error);
}

static bool build(pl_plan *plan, pl_program_section *s, bool lenient, pl_error *error) {
    const pl_words *command = &s->flags.of[PL_OPTION_BUILD],
                   *overlay = &s->flags.of[PL_OPTION_OVERLAY];
    for (const pl_program_section *other = plan->sections.items; !s->builds && other < s; other++)
        if (pl_same_text(pl_last_text(&other->flags.of[PL_OPTION_BUILD]), pl_last_text(command)) &&
            other->flags.of[PL_OPTION_OVERLAY].items == overlay->items)
            s->builds = other->builds;
    if (s->builds) return true;
    pl_build_result *builds = pl_keep_zeros(plan->revisions.count, sizeof *builds);
    s->builds = builds;
    pl_build_request request = {command->count ? pl_last_text(command) : "true", overlay,
                                .quiet = lenient};
    for (size_t i = 0; i < plan->revisions.count; i++) {
        if (!pl_build_revision(&plan->builds, &plan->revisions.items[i], request, &builds[i],
                               error))
            return false;
        if (pl_check_built(&builds[i], error)) continue;
        if (!lenient) return false;
        pl_remark("puzzlelab: left out: %s", error->message);
    }
    return true;
}

static bool check_commands(const pl_program_section *s, const pl_revisions *revisions,
                           pl_error *error) {
    const char *command = pl_last_text(&s->flags.of[PL_OPTION_BUILD]);
    for (const char *const *operand = s->operands; *operand; operand++)
        if (!pl_check_stays_in_checkout(*operand, revisions, error)) return false;
    return !command || pl_check_stays_in_checkout(command, revisions, error);
}

bool pl_build_sections(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    if (!gather(plan, request, error)) return false;
    bool any_build = false;
    for (size_t i = 0; i < plan->sections.count; i++) {
        const pl_program_section *s = &plan->sections.items[i];
        const pl_words *flags = s->flags.of;
        any_build |= flags[PL_OPTION_BUILD].count + flags[PL_OPTION_OVERLAY].count > 0;
        /* Now, and not after the builds. */
        if (!pl_read_case_options(&flags[PL_OPTION_BUDGET], &flags[PL_OPTION_THRESHOLD],
                                  &(pl_case){0}, error))
            return false;
    }
    for (size_t i = 0; plan->revisions.count > 1 && i < plan->sections.count; i++)
        if (!check_commands(&plan->sections.items[i], &plan->revisions, error)) return false;
    pl_revision working;
    if (any_build && plan->revisions.count == 0 &&
        !(pl_revision_named(PL_WORKING_TREE, &working, error) &&
          pl_append(&plan->revisions, working, error)))
        return false;
    for (size_t i = 0; plan->revisions.count > 0 && i < plan->sections.count; i++)
        if (!build(plan, &plan->sections.items[i], request->lenient, error)) return false;
    return true;
}

/* Revisions are the variants, so each program has cases of its own. */
static bool plan_across(pl_entries *e, const pl_program_section *whole, pl_error *error) {
    const pl_words *names = &whole->flags.of[PL_OPTION_NAME];
    size_t count = 0, revisions = e->plan->revisions.count;
    while (whole->operands[count]) count++;
    if (names->count > 0 && names->count != count)
        return pl_fail(error, PL_BAD_INPUT, "--name has %zu names for %zu programs", names->count,
                       count);
    const char **operands = pl_keep_zeros(revisions + 1, sizeof *operands);
    for (size_t i = 0; i < count; i++) {
        e->section = *whole;
        e->section.operands = operands;
        for (size_t j = 0; j < revisions; j++) operands[j] = whole->operands[i];
        if (names->count > 0)
            e->section.flags.of[PL_OPTION_NAME] = (pl_words){&names->items[i], 1, 1};
        if (count > 1)
            e->section.name =
                pl_join(whole->name, "/", names->count ? names->items[i].text : whole->operands[i]);
        e->section.flags.of[PL_OPTION_VARIANTS].count =
            e->section.flags.of[PL_OPTION_BASELINE].count = 0;
        e->partial = count > 1;
        if (!pl_plan_programs(e, error)) return false;
    }
    return true;
}

bool pl_plan_sections(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    bool across = request->sides || pl_has_option(request->flags, PL_OPTION_REVISIONS);
    if (!plan->places) plan->places = json_object();
    for (size_t i = 0; i < plan->sections.count; i++) {
        const pl_program_section *s = &plan->sections.items[i];
        pl_entries e = {plan, request, *s, .sides = across || request->gate};
        bool ok = (across ? plan_across(&e, s, error) : pl_plan_programs(&e, error)) &&
                  (e.matched || !s->source ||
                   pl_fail(error, PL_BAD_INPUT, "the filter matches no benchmark of this section"));
        if (!ok)
            return s->source && error->outcome == PL_BAD_INPUT &&
                   strncmp(error->message, s->source->file, strlen(s->source->file)) != 0 &&
                   pl_fail_word(error, s->source);
    }
    return plan->cases.count > 0 || pl_fail_unmatched(error, request->filters);
}
