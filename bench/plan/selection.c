#include "bench/plan/selection.h"

#include "support/number.h"

static const double DEFAULT_BUDGET_SECONDS = 2;

static bool narrows(const pl_selection *selection, pl_option option) {
    return selection->layers[PL_SECTION] &&
           (option == PL_OPTION_PUZZLE || option == PL_OPTION_FAMILY || option == PL_OPTION_SIZE ||
            option == PL_OPTION_SOLVER);
}

static pl_words no_words;

pl_words *pl_chosen(const pl_selection *selection, pl_option option) {
    for (int layer = narrows(selection, option) ? PL_SECTION : PL_FLAGS; layer < PL_LAYERS;
         layer++) {
        pl_settings *settings = selection->layers[layer];
        if (settings && settings->of[option].count > 0) return &settings->of[option];
    }
    return &no_words;
}

pl_words *pl_narrowing(const pl_selection *selection, pl_option option) {
    return narrows(selection, option) ? &selection->layers[PL_FLAGS]->of[option] : &no_words;
}

static bool means(const pl_word *word, const char *name) {
    return strcmp(word->text, name) == 0 || strcmp(word->text, "all") == 0;
}

bool pl_words_admit(const pl_words *words, const char *name) {
    for (size_t i = 0; i < words->count; i++)
        if (means(&words->items[i], name)) return true;
    return words->count == 0;
}

void pl_words_use(const pl_words *words, const char *name) {
    for (size_t i = 0; i < words->count; i++) words->items[i].used |= means(&words->items[i], name);
}

bool pl_read_case_options(const pl_words *budget, const pl_words *threshold, pl_case *c,
                          pl_error *error) {
    if (c->budget_seconds == 0) c->budget_seconds = DEFAULT_BUDGET_SECONDS;
    c->has_threshold |= threshold->count > 0 && threshold->items->file;
    return pl_words_real(budget, PL_OPTION_BUDGET, 0.001, 86400, &c->budget_seconds, error) &&
           pl_words_real(threshold, PL_OPTION_THRESHOLD, 0, 1e6, &c->threshold_percent, error);
}

uint32_t pl_word_size(const pl_word *word, const pl_puzzle *puzzle) {
    if (strcmp(word->text, "judge") == 0) return puzzle->judge_size;
    if (strcmp(word->text, "large") == 0) return puzzle->large_size;
    return (uint32_t)strtoul(word->text, NULL, 10);
}

const char *pl_word_value(const pl_word *word, const char *key) {
    size_t length = strlen(key);
    return strncmp(word->text, key, length) == 0 && word->text[length] == '='
               ? word->text + length + 1
               : NULL;
}

/* The names that the selected puzzles offer, by option. */
typedef struct {
    pl_names of[PL_OPTIONS];
    const pl_user_solvers *user_solvers;
    bool any_key; /* a generator says which it takes */
} vocabulary;

static void learn(vocabulary *known, const pl_generator *generator, const pl_words *families) {
    for (const pl_solver *solver = generator->puzzle->solvers; solver->name; solver++) {
        pl_names_add(&known->of[PL_OPTION_SOLVER], solver->name);
        pl_names_add(&known->of[PL_OPTION_BASELINE], solver->name);
    }
    for (int role = 0; role < PL_ROLES; role++)
        pl_names_add(&known->of[PL_OPTION_SOLVER], pl_role_word((pl_role)role));
    for (const pl_family *family = generator->families; family->name; family++) {
        pl_names_add(&known->of[PL_OPTION_FAMILY], family->name);
        if (!pl_words_admit(families, family->name)) continue;
        for (size_t i = 0; i < pl_parameter_count(family); i++)
            pl_names_add(&known->of[PL_OPTION_SET], family->parameters[i].name);
    }
}

static bool check_word(const vocabulary *known, pl_option option, const char *text,
                       pl_error *error) {
    const pl_names *names = &known->of[option];
    for (size_t i = 0; (option == PL_OPTION_SOLVER || option == PL_OPTION_BASELINE) &&
                       i < known->user_solvers->count;
         i++)
        if (pl_is_called(&known->user_solvers->items[i], text)) return true;
    bool all = strcmp(text, "all") == 0;
    const char *key;
    uint64_t size;
    pl_isa isa;
    switch (option) {
    case PL_OPTION_PUZZLE:
        return all || pl_generator_named(text, error);
    case PL_OPTION_FAMILY:
    case PL_OPTION_SOLVER:
        return all || pl_names_have(names, text) ||
               pl_fail_unknown(error, pl_options[option].name, text, names);
    case PL_OPTION_BASELINE:
        return pl_names_have(names, text) || pl_fail_unknown(error, "solver", text, names);
    case PL_OPTION_SET:
        key = pl_text("%.*s", (int)strcspn(text, "="), text);
        return known->any_key || pl_names_have(names, key) ||
               pl_fail_unknown(error, "parameter", key, names);
    case PL_OPTION_SIZE:
        return strcmp(text, "judge") == 0 || strcmp(text, "large") == 0 ||
               pl_parse_whole("size", text, 0, UINT32_MAX, &size, error) ||
               pl_fail(error, PL_BAD_INPUT,
                       "size must be a whole number that the puzzle takes, "
                       "'judge' or 'large', not '%.80s'",
                       text);
    case PL_OPTION_ISA:
        return all || pl_isa_named(text, &isa, error);
    default:
        return true;
    }
}

static bool check_layer(const pl_settings *settings, const pl_words *puzzles,
                        const pl_user_solvers *user_solvers, pl_error *error) {
    vocabulary known = {.user_solvers = user_solvers};
    for (size_t i = 0; i < user_solvers->count; i++) {
        known.any_key |= user_solvers->items[i].workload->generator == NULL;
        pl_names_add(&known.of[PL_OPTION_SOLVER], user_solvers->items[i].name);
        pl_names_add(&known.of[PL_OPTION_BASELINE], user_solvers->items[i].name);
    }
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        if (pl_words_admit(puzzles, (*each)->puzzle->name) &&
            (!known.any_key || !pl_has_option(settings, PL_OPTION_FUNCTION)))
            learn(&known, *each, &settings->of[PL_OPTION_FAMILY]);
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        for (size_t i = 0; i < settings->of[option].count; i++) {
            const pl_word *word = &settings->of[option].items[i];
            if (!check_word(&known, option, word->text, error)) return pl_fail_word(error, word);
        }
    }
    return true;
}

bool pl_selection_check(const pl_selection *selection, pl_error *error) {
    /* The shared section goes first, since a section may take its puzzles from there. */
    for (int layer = PL_LAYERS; layer-- > 0;) {
        const pl_settings *settings = selection->layers[layer];
        if (!settings) continue;
        const pl_words *puzzles = layer == PL_SECTION ? pl_chosen(selection, PL_OPTION_PUZZLE)
                                  : layer == PL_FLAGS ? &settings->of[PL_OPTION_PUZZLE]
                                                      : &no_words;
        if (!check_layer(settings, puzzles, selection->user_solvers, error)) return false;
    }
    return true;
}
