#include "bench/commands/setup.h"
#include "bench/jobs/suite.h"

static void add_puzzle(pl_table *table, const pl_generator *generator) {
    const pl_puzzle *puzzle = generator->puzzle;
    pl_table_cell(table, puzzle->name);
    pl_table_cell(table, puzzle->size_meaning);
    const uint32_t sizes[] = {puzzle->min_size, puzzle->judge_size, puzzle->large_size,
                              puzzle->max_size};
    for (size_t i = 0; i < PL_LENGTH(sizes); i++) pl_table_cell(table, pl_text("%u", sizes[i]));
    pl_table_cell(table, puzzle->summary);
}

static void add_families(pl_table *table, const pl_generator *generator) {
    for (const pl_family *family = generator->families; family->name; family++) {
        pl_recipe recipe = pl_recipe_for(generator, family, 0, 0);
        pl_table_cell(table, generator->puzzle->name);
        pl_table_cell(table, family->name);
        pl_table_cell(table, pl_recipe_parameters(&recipe));
        pl_table_cell(table, pl_text("%s%s", family->summary,
                                     family == generator->families ? " (default)" : ""));
    }
}

static void add_solvers(pl_table *table, const pl_generator *generator) {
    for (const pl_solver *solver = generator->puzzle->solvers; solver->name; solver++) {
        const char *isas = "";
        for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++)
            if (solver->kernels[isa] && pl_isa_available(isa))
                isas = pl_join(isas, " ", pl_isa_name(isa));
        pl_table_cell(table, generator->puzzle->name);
        pl_table_cell(table, solver->name);
        pl_table_cell(table, pl_role_name(solver->role));
        pl_table_cell(table, isas);
        pl_table_cell(table, solver->summary);
    }
}

static bool add_suites(pl_table *table, pl_error *error) {
    bool ok = true;
    for (const pl_builtin_suite *each = pl_builtin_suites; ok && each->name; each++) {
        pl_suite suite;
        ok = pl_suite_load(&suite, each->name, error);
        pl_table_cell(table, each->name);
        pl_table_cell(table, suite.description);
    }
    return ok;
}

static bool add_isas(pl_table *table, pl_error *error) {
    (void)error;
    for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++) {
        if (!pl_isa_available(isa)) continue;
        pl_table_cell(table, pl_isa_name(isa));
        pl_table_cell(table, isa == pl_isa_best() ? "yes" : "no");
    }
    return true;
}

/* It has rows for each puzzle, or else rows of its own. */
typedef struct {
    const char *name;
    pl_table empty;
    void (*add_for_puzzle)(pl_table *table, const pl_generator *generator);
    bool (*add_own)(pl_table *table, pl_error *error);
} topic;

static const topic topics[] = {
    {"puzzles",
     {.headings = {"puzzle", "size", ">min", ">judge", ">large", ">max", "description"}},
     .add_for_puzzle = add_puzzle},
    {"families",
     {.headings = {"puzzle", "family", "params", "description"}},
     .add_for_puzzle = add_families},
    {"solvers",
     {.headings = {"puzzle", "solver", "role", "isas", "description"}},
     .add_for_puzzle = add_solvers},
    {"suites", {.headings = {"suite", "description"}}, .add_own = add_suites},
    {"isas", {.headings = {"isa", "default"}}, .add_own = add_isas},
    {0},
};

static bool print_topic(const topic *t, const pl_words *puzzles, pl_format format,
                        pl_error *error) {
    pl_table table = t->empty;
    if (t->add_own && !t->add_own(&table, error)) return false;
    for (const pl_generator *const *each = pl_catalogue; t->add_for_puzzle && *each; each++)
        if (pl_words_admit(puzzles, (*each)->puzzle->name)) t->add_for_puzzle(&table, *each);
    pl_table_print(&table, format, stdout);
    return true;
}

bool pl_command_list(pl_invocation *call, pl_error *error) {
    pl_format format;
    const pl_words *puzzles = &call->flags.of[PL_OPTION_PUZZLE];
    if (!pl_read_format(call, &format, error)) return false;
    for (size_t i = 0; i < puzzles->count; i++)
        if (strcmp(puzzles->items[i].text, "all") != 0 &&
            !pl_generator_named(puzzles->items[i].text, error))
            return false;
    if (pl_operand(call)) {
        const topic *named = pl_choose(topics, "topic", pl_operand(call), error);
        return named && print_topic(named, puzzles, format, error);
    }
    /* With no topic, people get them all. CSV holds one table. */
    if (format == PL_FORMAT_CSV) return print_topic(topics, puzzles, format, error);
    for (const topic *t = topics; t->name; t++) {
        if (t > topics) putchar('\n');
        if (!print_topic(t, puzzles, format, error)) return false;
    }
    return true;
}
