#include "bench/commands/setup.h"
#include "bench/jobs/suite.h"

typedef bool row_adder(pl_table *table, const pl_generator *generator, pl_error *error);

static bool add_puzzle(pl_table *table, const pl_generator *generator, pl_error *error) {
    (void)error;
    const pl_puzzle *puzzle = generator->puzzle;
    pl_table_cell(table, puzzle->name);
    pl_table_cell(table, puzzle->size_meaning);
    const uint32_t sizes[] = {puzzle->min_size, puzzle->judge_size, puzzle->large_size,
                              puzzle->max_size};
    for (size_t i = 0; i < PL_LENGTH(sizes); i++) pl_table_cell(table, pl_text("%u", sizes[i]));
    pl_table_cell(table, puzzle->summary);
    return true;
}

static bool add_families(pl_table *table, const pl_generator *generator, pl_error *error) {
    (void)error;
    for (const pl_family *family = generator->families; family->name; family++) {
        pl_recipe recipe = pl_recipe_for(generator, family, 0, 0);
        pl_table_cell(table, generator->puzzle->name);
        pl_table_cell(table, family->name);
        pl_table_cell(table, pl_recipe_parameters(&recipe));
        pl_table_cell(table, pl_text("%s%s", family->summary,
                                     family == generator->families ? " (default)" : ""));
    }
    return true;
}

static bool add_solvers(pl_table *table, const pl_generator *generator, pl_error *error) {
    (void)error;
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
    return true;
}

static bool add_suites(pl_table *table, const pl_generator *generator, pl_error *error) {
    (void)generator;
    bool ok = true;
    for (const pl_builtin_suite *each = pl_builtin_suites; ok && each->name; each++) {
        pl_suite suite;
        ok = pl_suite_load(&suite, each->name, error);
        pl_table_cell(table, each->name);
        pl_table_cell(table, suite.description);
    }
    return ok;
}

static bool add_isas(pl_table *table, const pl_generator *generator, pl_error *error) {
    (void)generator;
    (void)error;
    for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++) {
        if (!pl_isa_available(isa)) continue;
        pl_table_cell(table, pl_isa_name(isa));
        pl_table_cell(table, isa == pl_isa_best() ? "yes" : "no");
    }
    return true;
}

typedef struct {
    const char *name;
    bool for_each_puzzle;
    row_adder *add;
    pl_table empty;
} topic;

static const topic topics[] = {
    {"puzzles",
     true,
     add_puzzle,
     {.headings = {"puzzle", "size", ">min", ">judge", ">large", ">max", "description"}}},
    {"families", true, add_families, {.headings = {"puzzle", "family", "params", "description"}}},
    {"solvers",
     true,
     add_solvers,
     {.headings = {"puzzle", "solver", "role", "isas", "description"}}},
    {"suites", false, add_suites, {.headings = {"suite", "description"}}},
    {"isas", false, add_isas, {.headings = {"isa", "default"}}},
};

static bool print_topic(const topic *t, const pl_words *puzzles, pl_format format,
                        pl_error *error) {
    pl_table table = t->empty;
    bool ok = t->for_each_puzzle || t->add(&table, NULL, error);
    for (const pl_generator *const *each = pl_catalogue; ok && t->for_each_puzzle && *each; each++)
        if (pl_words_admit(puzzles, (*each)->puzzle->name)) ok = t->add(&table, *each, error);
    pl_table_print(&table, format, stdout);
    return ok;
}

bool pl_command_list(pl_invocation *call, pl_error *error) {
    pl_format format;
    const pl_words *puzzles = &call->flags.of[PL_OPTION_PUZZLE];
    if (!pl_read_format(call, &format, error)) return false;
    for (size_t i = 0; i < puzzles->count; i++)
        if (strcmp(puzzles->items[i].text, "all") != 0 &&
            !pl_generator_named(puzzles->items[i].text, error))
            return false;
    /* With no topic, people get them all. CSV holds one table. */
    const char *wanted = pl_operand(call)          ? pl_operand(call)
                         : format == PL_FORMAT_CSV ? topics->name
                                                   : NULL;
    pl_names valid = {0};
    for (size_t i = 0; i < PL_LENGTH(topics); i++) {
        pl_names_add(&valid, topics[i].name);
        if (wanted && strcmp(wanted, topics[i].name) != 0) continue;
        if (!wanted && i > 0) putchar('\n');
        if (!print_topic(&topics[i], puzzles, format, error)) return false;
    }
    return !wanted || pl_names_have(&valid, wanted) ||
           pl_fail_unknown(error, "topic", wanted, &valid);
}
