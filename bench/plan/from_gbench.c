/* Plans a case for each benchmark of some programs, or with --variants for each list of arguments.
 */
#include <ctype.h>

#include "bench/engines/engine.h"
#include "bench/engines/gbench/program.h"
#include "bench/plan/entries.h"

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

static const char *size_in(const char *name, pl_arena *arena) {
    for (const char *slash = name; (slash = strchr(slash, '/'));) {
        size_t digits = strspn(++slash, "0123456789");
        if (digits > 0 && digits < 16 && strchr("/", slash[digits]))
            return pl_arena_print(arena, "%.*s", (int)digits, slash);
    }
    return "";
}

/* `places` leads from a family to its case. */
static bool add_benchmark(const pl_entries *e, json_t *places, const pl_program_entry *entry,
                          pl_program program, pl_error *error) {
    const pl_words *flags = e->request->flags->of;
    pl_arena *arena = &e->plan->arena;
    bool gate = e->request->gate, functions = flags[PL_OPTION_VARIANTS].count > 0,
         several = e->entries.count > 1 && !gate;
    const char *listed = program.benchmark, *arguments = arguments_in(listed),
               *numbered = program.namesakes
                               ? pl_arena_print(arena, "%s#%zu", listed, program.namesakes + 1)
                               : listed,
               *name = pl_arena_join(arena, numbered, "/", e->point->text),
               *family = functions ? arguments : numbered;
    if (!pl_passes_filters(&flags[PL_OPTION_FILTER], numbered) &&
        !pl_words_match(&flags[PL_OPTION_FILTER], name))
        return true;
    if (!json_object_get(places, family)) {
        json_object_set_new_nocheck(places, family, json_integer((json_int_t)e->plan->cases.count));
        const char *title =
            functions ? pl_arena_join(arena, pl_arena_join(arena, "functions", " at ", family),
                                      " with ", e->point->text)
                      : name;
        if (!pl_add_program_case(e,
                                 (pl_case){.engine = &pl_gbench_engine,
                                           .puzzle = PL_GBENCH,
                                           .family = family,
                                           .size = size_in(listed, arena),
                                           .title = title,
                                           .pair = gate ? name : NULL},
                                 error))
            return false;
    }
    pl_variant variant = {.name = gate ? e->entries.items[PL_NEW].name : entry->name,
                          .full_name = pl_arena_join(arena, name, "/", several ? entry->name : "")};
    if (functions)
        variant.name = pl_arena_join(
            arena,
            pl_arena_print(arena, "%.*s", (int)(arguments - listed) - (*arguments != '\0'), listed),
            " in ", several ? entry->name : "");
    if (functions && program.namesakes)
        variant.name = pl_arena_print(arena, "%s#%zu", variant.name, program.namesakes + 1);
    return pl_add_program_variant(
        e, &e->plan->cases.items[json_integer_value(json_object_get(places, family))], entry,
        program, variant, error);
}

static bool add_program(const pl_entries *e, json_t *places, const pl_program_entry *entry,
                        pl_error *error) {
    pl_arena *arena = &e->plan->arena;
    pl_program program = entry->program;
    char path[PATH_MAX];
    program.words = realpath(entry->command, path)
                        ? pl_join_words(PL_WORDS(path), e->request->passed_on, arena)
                        : pl_split_words(entry->command, e->request->passed_on, arena);
    if (!program.words)
        return pl_fail(error, PL_BAD_INPUT, "'%.1000s' is neither a file nor a plain command",
                       entry->command);
    pl_gbench_listing listing = {0};
    json_t *seen = json_object();
    bool ok = pl_list_benchmarks(program.words, entry->command, e->request->timeout_seconds, arena,
                                 &listing, error);
    program.idle_waits = listing.idle_waits;
    for (size_t i = 0; ok && i < listing.names.count; i++) {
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

/* A gate lists the new side's benchmarks first, yet has the base first in each case. */
static void put_base_first(pl_case *c) {
    pl_variant *sides = c->variants.items, first = *sides;
    if (c->variants.count == PL_SIDES)
        sides[PL_BASE] = sides[PL_NEW], sides[PL_NEW] = first;
    else if (first.side == PL_BASE)
        sides->unmeasured = PL_ONLY_IN_BASE;
}

bool pl_plan_benchmarks(const pl_entries *e, pl_error *error) {
    json_t *places = json_object();
    size_t first = e->plan->cases.count, count = e->entries.count;
    bool ok = places || pl_fail_memory(error), gate = e->request->gate;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_program(e, places, &e->entries.items[gate ? count - 1 - i : i], error);
    for (size_t i = first; ok && gate && i < e->plan->cases.count; i++)
        put_base_first(&e->plan->cases.items[i]);
    json_decref(places);
    return ok;
}
