#include "bench/jobs/selection.h"

#include "support/number.h"

uint32_t pl_word_size(const pl_word *word, const pl_workload *workload) {
    const pl_generator *generator = workload->generator;
    if (generator && strcmp(word->text, "judge") == 0) return generator->puzzle->judge_size;
    if (generator && strcmp(word->text, "large") == 0) return generator->puzzle->large_size;
    return (uint32_t)strtoul(word->text, NULL, 10);
}

static bool check_sizes(const pl_words *sizes, pl_error *error) {
    for (const pl_word *word = sizes->items; word && word < sizes->items + sizes->count; word++) {
        uint64_t size;
        bool is_named = strcmp(word->text, "judge") == 0 || strcmp(word->text, "large") == 0;
        if (!is_named && !pl_parse_whole("size", word->text, 0, UINT32_MAX, &size, error))
            return pl_fail_at_word(error, word,
                                   "size must be a whole number that the puzzle takes, 'judge' or "
                                   "'large', not '%.80s'",
                                   word->text);
    }
    return true;
}

static void add_isa(pl_selection *selection, pl_isa isa, pl_metric metric) {
    pl_push(&selection->isas, metric == PL_INSTRUCTIONS_METRIC ? pl_countable_isa(isa) : isa);
}

static bool add_isas(pl_selection *selection, const char *name, pl_metric metric, pl_error *error) {
    pl_isa isa;
    if (strcmp(name, "all") == 0) {
        for (isa = 0; isa < PL_ISA_COUNT; isa++)
            if (pl_isa_available(isa)) add_isa(selection, isa, metric);
        return true;
    }
    if (!pl_isa_named(name, &isa, error)) return false;
    add_isa(selection, isa, metric);
    return true;
}

static bool read_isas(const pl_section *section, pl_selection *selection, pl_error *error) {
    const pl_plan_request *request = section->request;
    const pl_words *named = pl_chosen(section, PL_OPTION_ISA);
    selection->isa_was_named = named->count > 0;
    for (size_t i = 0; i < named->count; i++)
        if (!add_isas(selection, named->items[i].text, request->metric, error))
            return pl_fail_word(error, &named->items[i]);
    const char *usual = request->purpose == PL_FOR_CHECKING ? "all" : pl_isa_name(pl_isa_best());
    return named->count > 0 || add_isas(selection, usual, request->metric, error);
}

static bool check_input_is_alone(const pl_section *section, const pl_words *inputs,
                                 pl_error *error) {
    static const pl_option making[] = {PL_OPTION_SUITE, PL_OPTION_GENERATE, PL_OPTION_FAMILY,
                                       PL_OPTION_SIZE,  PL_OPTION_SET,      PL_OPTION_COUNT};
    int beside = section->in_suite && !inputs->items->file ? PL_FLAGS : PL_OWN;
    for (size_t i = 0; i < PL_LENGTH(making); i++) {
        const pl_words *words = pl_words_in(section, beside, making[i]);
        if (words->count > 0)
            return pl_fail_at_word(error, words->items,
                                   "%s cannot go with input, which gives the instances itself",
                                   words->items->option);
    }
    return true;
}

static pl_words solvers_named_in(const pl_section *section, int layer) {
    pl_words all = {0};
    pl_add_words(&all, pl_words_in(section, layer, PL_OPTION_SOLVER));
    pl_add_words(&all, pl_words_in(section, layer, PL_OPTION_BASELINE));
    return all;
}

bool pl_read_selection(const pl_section *section, pl_selection *selection, pl_error *error) {
    const pl_words *count = pl_chosen(section, PL_OPTION_COUNT);
    *selection = (pl_selection){.sizes = pl_choice_of(section, PL_OPTION_SIZE),
                                .solvers = pl_choice_of(section, PL_OPTION_SOLVER),
                                .baseline = *pl_chosen(section, PL_OPTION_BASELINE),
                                .inputs = *pl_chosen(section, PL_OPTION_INPUT),
                                .count_word = count->count ? count->items : NULL,
                                .seed = 1,
                                .shares_flags = section->shares_flags,
                                .own_names = solvers_named_in(section, PL_OWN),
                                .head_names = *pl_words_in(section, PL_HEAD, PL_OPTION_SOLVER)};
    for (int layer = 0; layer < PL_LAYERS; layer++)
        if (!check_sizes(pl_words_in(section, layer, PL_OPTION_SIZE), error)) return false;
    if (selection->inputs.count > 0 && !check_input_is_alone(section, &selection->inputs, error))
        return false;
    return read_isas(section, selection, error) &&
           pl_words_whole(count, 1, PL_MOST_INSTANCES, &selection->count, error) &&
           pl_words_whole(pl_chosen(section, PL_OPTION_SEED), 0, UINT64_MAX, &selection->seed,
                          error);
}
