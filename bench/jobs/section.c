#include "bench/jobs/section.h"

static const pl_words no_words;

const pl_words *pl_words_in(const pl_section *section, int layer, pl_option option) {
    return section->takes[layer] >> option & 1 ? &section->layers[layer]->of[option] : &no_words;
}

const pl_words *pl_chosen(const pl_section *section, pl_option option) {
    bool narrows = (PL_NARROWING | PL_TAKES(FILTER)) >> option & 1;
    for (int layer = narrows ? PL_OWN : PL_FLAGS; layer < PL_LAYERS; layer++) {
        const pl_words *words = pl_words_in(section, layer, option);
        if (words->count > 0) return words;
    }
    return &no_words;
}

const char *pl_chosen_text(const pl_section *section, pl_option option) {
    return pl_last_text(pl_chosen(section, option));
}

bool pl_is_own(const pl_section *section, pl_option option) {
    return pl_chosen(section, option) == &section->layers[PL_OWN]->of[option];
}

pl_choice pl_choice_of(const pl_section *section, pl_option option) {
    return (pl_choice){*pl_chosen(section, option), *pl_words_in(section, PL_FLAGS, option)};
}

const pl_words *pl_flags_in(const pl_choice *choice) {
    bool chosen_by_flags = choice->chosen.count > 0 && !choice->chosen.items->file;
    return chosen_by_flags ? &choice->chosen : &choice->narrowing;
}

static bool mentions(const pl_section *section, const pl_word *assignment) {
    const char *key = pl_text("{%s}", pl_word_key(assignment));
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        const pl_words *words = pl_chosen(section, option);
        for (size_t i = 0; i < words->count; i++)
            if (strstr(words->items[i].text, key)) return true;
    }
    return false;
}

static bool has_key(const pl_words *words, const pl_word *assignment) {
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(pl_word_key(&words->items[i]), pl_word_key(assignment)) == 0) return true;
    return false;
}

static pl_words merge(const pl_section *section, pl_option option, bool only_mentioned) {
    pl_words all = {0};
    for (int layer = 0; layer < PL_LAYERS; layer++) {
        const pl_words *words = pl_words_in(section, layer, option), above = all;
        for (const pl_word *word = words->items; word && word < words->items + words->count;
             word++) {
            if (only_mentioned && layer != PL_OWN && !mentions(section, word)) continue;
            *word->used |= only_mentioned;
            if (!has_key(&above, word)) pl_push(&all, *word);
        }
    }
    return all;
}

pl_words pl_all_assignments(const pl_section *section, pl_option option) {
    return merge(section, option, false);
}

pl_words pl_mentioned_assignments(const pl_section *section, pl_option option) {
    return merge(section, option, true);
}
