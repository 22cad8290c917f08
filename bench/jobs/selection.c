#include "bench/jobs/selection.h"

#include <math.h>

#include "support/number.h"

/* Enough that a branch predictor cannot learn them, and few enough for a quadratic solution. */
enum { POOL_ITEMS = 100000, FEWEST_INSTANCES = 8, MOST_DEFAULT_INSTANCES = 256 };

enum { USUAL_SIZE = 1000 };

/* A whole number, perhaps of k or M. */
static bool parse_size(const char *text, uint32_t *size) {
    size_t length = strlen(text);
    int shift = strchr("kK", text[length - 1]) ? 10 : text[length - 1] == 'M' ? 20 : 0;
    const char *digits = pl_text("%.*s", (int)length - (shift > 0), text);
    uint64_t number = 0;
    pl_error unreported;
    bool ok = pl_parse_whole("size", digits, 0, UINT32_MAX >> shift, &number, &unreported);
    *size = (uint32_t)(number << shift);
    return ok;
}

static bool is_a_puzzles_size(const pl_word *word) {
    return strcmp(word->text, "judge") == 0 || strcmp(word->text, "large") == 0;
}

uint32_t pl_word_size(const pl_word *word, const pl_workload *workload) {
    const pl_generator *generator = workload->generator;
    if (generator && strcmp(word->text, "judge") == 0) return generator->puzzle->judge_size;
    if (generator && strcmp(word->text, "large") == 0) return generator->puzzle->large_size;
    uint32_t size;
    return parse_size(word->text, &size) ? size : 0;
}

static bool read_size(const pl_word *word, uint32_t *size, pl_error *error) {
    return parse_size(word->text, size) ||
           pl_fail_at_word(error, word,
                           "size must be a whole number such as 1000, 64k or 1M, or for a puzzle "
                           "'judge' or 'large', not '%.80s'",
                           word->text);
}

static bool check_sizes(const pl_words *sizes, pl_error *error) {
    uint32_t size;
    for (size_t i = 0; i < sizes->count; i++)
        if (!is_a_puzzles_size(&sizes->items[i]) && !read_size(&sizes->items[i], &size, error))
            return false;
    return true;
}

static bool has_size(const pl_words *words, uint32_t size) {
    uint32_t own;
    for (size_t i = 0; i < words->count; i++)
        if (parse_size(words->items[i].text, &own) && own == size) return true;
    return words->count == 0;
}

bool pl_sizes_for(const pl_selection *selection, pl_purpose purpose, pl_sizes to_check,
                  pl_sizes *sizes, pl_error *error) {
    const pl_choice *choice = &selection->sizes;
    const pl_words *words = choice->chosen.count > 0 ? &choice->chosen : &choice->narrowing;
    if (words->count == 0 && purpose == PL_FOR_CHECKING && to_check.count > 0)
        *sizes = to_check;
    else if (words->count == 0)
        pl_push(sizes, USUAL_SIZE);
    for (size_t i = 0; i < words->count; i++) {
        uint32_t size;
        if (!read_size(&words->items[i], &size, error)) return false;
        if (!has_size(&choice->narrowing, size)) continue;
        *words->items[i].used = true;
        pl_push(sizes, size);
    }
    return true;
}

uint32_t pl_count_for(const pl_selection *selection, pl_purpose purpose, double items) {
    if (selection->count_word) return (uint32_t)selection->count;
    if (purpose == PL_FOR_PRINTING) return 1;
    double filling = POOL_ITEMS / (items + 1) + 1;
    return (uint32_t)fmax(FEWEST_INSTANCES, fmin(MOST_DEFAULT_INSTANCES, filling));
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
            return pl_fail_at_word(
                error, words->items,
                "%s cannot go with instances that are read from --input or standard input",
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
