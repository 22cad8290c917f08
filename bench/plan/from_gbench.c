/* Plans a case for each benchmark of some programs, or with --variants for each list of arguments.
 */
#include <ctype.h>

#include "bench/engines/engine.h"
#include "bench/engines/gbench/program.h"
#include "bench/plan/entries.h"
#include "bench/system/files.h"

/* A number, or a named one such as "threads:4". */
static bool is_argument(const char *part) {
    const char *end = part + strcspn(part, "/"), *colon = memrchr(part, ':', (size_t)(end - part));
    const char *number = colon ? colon + 1 : part;
    number += *number == '-';
    return isdigit((unsigned char)*number) && number + strspn(number, "0123456789.") == end;
}

/* From the first argument on, or "". */
static const char *arguments_in(const char *name) {
    for (const char *slash = name; (slash = strchr(slash, '/'));)
        if (is_argument(++slash)) return slash;
    return name + strlen(name);
}

const char *pl_size_in_benchmark(const char *name) {
    for (const char *slash = name; (slash = strchr(slash, '/'));) {
        size_t digits = strspn(++slash, "0123456789");
        if (digits > 0 && digits < 16 && strchr("/", slash[digits]))
            return pl_text("%.*s", (int)digits, slash);
    }
    return "";
}

/* `places` leads from a family to its params, and its case once it has one. */
static bool add_benchmark(pl_entries *e, json_t *places, const pl_program_entry *entry,
                          pl_program program, pl_error *error) {
    bool gate = e->request->gate, functions = pl_has_option(&e->section.flags, PL_OPTION_VARIANTS),
         several = e->entries.count > 1 && !e->sides;
    const char *listed = program.benchmark, *arguments = arguments_in(listed),
               *numbered =
                   program.namesakes ? pl_text("%s#%zu", listed, program.namesakes + 1) : listed,
               *family = functions ? arguments : numbered;
    if (!json_object_get(places, family))
        json_object_set_new_nocheck(
            places, family,
            json_pack("{s:o}", "params", pl_json_text(pl_params_for(e, PL_GBENCH, family))));
    json_t *place = json_object_get(places, family);
    const char *params = pl_text_in(place, "params"), *name = pl_join(numbered, "/", params);
    if (!pl_admit_benchmark(e, name, numbered)) return true;
    if (!json_object_get(place, "case")) {
        json_object_set_new(place, "case", json_integer((json_int_t)e->plan->cases.count));
        const char *title =
            functions ? pl_join(pl_join("functions", " at ", family), " with ", params) : name;
        if (!pl_add_program_case(e,
                                 (pl_case){.engine = &pl_gbench_engine,
                                           .puzzle = PL_GBENCH,
                                           .family = family,
                                           .size = pl_size_in_benchmark(listed),
                                           .params = pl_text("%s", params),
                                           .title = title,
                                           .pair = gate ? name : NULL},
                                 error))
            return false;
    }
    pl_variant variant = {.name = gate ? e->entries.items[PL_NEW].name : entry->name,
                          .full_name = pl_join(name, "/", several ? entry->name : "")};
    if (functions)
        variant.name =
            pl_join(pl_text("%.*s", (int)(arguments - listed) - (*arguments != '\0'), listed),
                    " in ", several ? entry->name : "");
    if (functions && program.namesakes)
        variant.name = pl_text("%s#%zu", variant.name, program.namesakes + 1);
    return pl_add_program_variant(
        e, &e->plan->cases.items[json_integer_value(json_object_get(place, "case"))], entry,
        program, variant, error);
}

static bool add_program(pl_entries *e, json_t *places, pl_program_entry *entry, pl_error *error) {
    pl_program program = entry->program;
    const char *path = pl_real_path(pl_path_in(pl_folder_of(&program), entry->command));
    program.words = path ? pl_join_words(PL_WORDS(path), e->request->passed_on)
                         : pl_split_words(entry->command, e->request->passed_on);
    if (!program.words)
        return pl_fail(error, PL_BAD_INPUT, "'%s' is neither a file nor a plain command",
                       entry->command);
    pl_gbench_listing listing = {0};
    json_t *seen = json_object();
    bool ok = pl_list_benchmarks(program.words, pl_folder_of(&program), entry->command,
                                 e->request->timeout_seconds, &listing, error) ||
              pl_skip_entry(e, entry, error);
    program.idle_waits = listing.idle_waits;
    for (size_t i = 0; ok && !entry->skipped && i < listing.names.count; i++) {
        program.benchmark = listing.names.items[i];
        program.namesakes = (size_t)json_integer_value(json_object_get(seen, program.benchmark));
        json_object_set_new_nocheck(seen, program.benchmark,
                                    json_integer((json_int_t)program.namesakes + 1));
        ok = add_benchmark(e, places, entry, program, error);
    }
    json_decref(seen);
    free(listing.names.items);
    return ok;
}

static int by_side(const void *left, const void *right) {
    return ((const pl_variant *)left)->side - ((const pl_variant *)right)->side;
}

/* A revision that lists nothing has a row in every case, to say why. */
static bool line_up_sides(const pl_entries *e, pl_case *c, pl_error *error) {
    for (size_t i = 0; i < e->entries.count; i++) {
        const pl_program_entry *entry = &e->entries.items[i];
        pl_program program = entry->program;
        program.words = program.shell;
        if (entry->skipped &&
            !pl_add_program_variant(e, c, entry, program, *c->variants.items, error))
            return false;
    }
    qsort(c->variants.items, c->variants.count, sizeof(pl_variant), by_side);
    if (c->pair && c->variants.count == 1 && c->variants.items->side == PL_BASE)
        c->variants.items->unmeasured = PL_ONLY_IN_BASE;
    return true;
}

bool pl_plan_benchmarks(pl_entries *e, pl_error *error) {
    json_t *places = json_object();
    size_t first = e->plan->cases.count, count = e->entries.count, listed = 0;
    bool ok = places || pl_fail_memory(error);
    /* The newest side's benchmarks come first. */
    for (size_t i = 0; ok && i < count; i++) {
        pl_program_entry *entry = &e->entries.items[e->sides ? count - 1 - i : i];
        ok = entry->skipped || add_program(e, places, entry, error);
        listed += !entry->skipped;
    }
    for (size_t i = first; ok && e->sides && i < e->plan->cases.count; i++)
        ok = line_up_sides(e, &e->plan->cases.items[i], error);
    json_decref(places);
    const pl_program_entry *last = &e->entries.items[count - 1];
    return ok &&
           (listed > 0 || pl_fail(error, PL_BAD_INPUT, "no revision can be measured; at %s: %s",
                                  last->program.build->revision->label, last->skipped));
}
