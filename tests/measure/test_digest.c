/* What a comparison shows on its first screen, and which counters it names. */
#include "bench/compare/digest.h"
#include "bench/compare/publish.h"
#include "bench/runs/columns.h"
#include "tests/support/test.h"

static const pl_words nothing;

static pl_comparison empty_comparison(void) {
    return (pl_comparison){
        .labels = {"old", "new"}, .threshold = 0.03, .accepted = &nothing, .method = ""};
}

static pl_pair *add(pl_comparison *c, const char *name, pl_verdict verdict, double ratio) {
    pl_error error;
    pl_pair *row = pl_comparison_add(c, name, true, true, &error);
    assert_non_null(row);
    row->verdict = verdict;
    row->ratio = (pl_interval){ratio, ratio / 1.01, ratio * 1.01};
    return row;
}

static void add_slowdown(pl_comparison *c, const char *name, double ratio, const char *cause) {
    pl_pair *row = add(c, name, PL_SLOWER, ratio);
    row->cause = cause;
    row->flame_graph = pl_flame_graph_name(c->rows.count - 1, name);
    row->detail = pl_text("its time grew most in %s; see %s", cause, row->flame_graph);
}

/* Frees the comparison. */
static const char *printed(pl_comparison *c, pl_format format, const char *folder) {
    pl_apply_rules(c);
    pl_text_stream text;
    pl_print_comparison(c, (pl_printing){format, folder, SIZE_MAX}, pl_open_text(&text));
    pl_comparison_free(c);
    return pl_close_text(&text);
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static pl_comparison hundred(void) {
    pl_comparison c = empty_comparison();
    for (int i = 0; i < 59; i++) add(&c, pl_text("same%d", i), PL_SAME, 1);
    for (int i = 0; i < 40; i++) add_slowdown(&c, pl_text("pack%d", i), 1.1 + i / 100.0, "hash");
    add_slowdown(&c, "lone", 1.05, "copy");
    return c;
}

TEST(a_cause_is_given_once_and_crowds_out_no_other) {
    pl_comparison c = hundred();
    const char *text = printed(&c, PL_FORMAT_TABLE, "out");
    assert_contains(text, "Not passed: 41 slower, 59 same\nGeometric mean of 100 changes: +10.8%");
    assert_contains(text, "verdict\npack39 ");
    assert_contains(text, "- hash: 40 benchmarks slowed most in this function, by +10.0% to "
                          "+49.0%; see out/99-pack39.svg\n");
    assert_int_equal(count_of(text, "hash"), 1);
    assert_contains(text, "- lone: its time grew most in copy; see out/100-lone.svg\n");
    assert_contains(text, "\n91 more benchmarks, and all notes: out/comparison.md\n");
}

TEST(markdown_folds_every_other_row_and_links_every_file) {
    pl_comparison c = hundred();
    const char *text = printed(&c, PL_FORMAT_MARKDOWN, "out");
    assert_int_equal(count_of(text, "| same |") + count_of(text, "| slower |"), 100);
    assert_int_equal(count_of(strstr(text, "<details>"), "| slower |"), 35);
    assert_int_equal(count_of(text, ".svg"), 2 * count_of(text, ".svg]("));
    assert_contains(text, "see [99-pack39.svg](99-pack39.svg)\n");

    c = hundred();
    assert_int_equal(count_of(printed(&c, PL_FORMAT_MARKDOWN, NULL), "]("), 0);
}

TEST(no_number_of_rows_with_notes_of_their_own_passes_forty_lines) {
    for (int count = 1; count <= 120; count++) {
        for (int noted = 0; noted < 2; noted++) {
            pl_comparison c = empty_comparison();
            for (int i = 0; i < count; i++)
                add(&c, pl_text("b%d", i), (pl_verdict)(i % PL_VERDICTS), 1.2)->detail =
                    noted ? pl_text("note %d", i) : "";
            const char *text = printed(&c, PL_FORMAT_MARKDOWN, "out");
            const char *fold = strstr(text, "<details>");
            assert_in_range(count_of(text, "\n") - (fold ? count_of(fold, "\n") - 1 : 0), 1, 36);
        }
    }
}

TEST(the_headline_says_what_was_accepted) {
    pl_comparison c = empty_comparison();
    c.accepted = &(pl_words){&(pl_word){.text = "a"}, 1, 1};
    add(&c, "a", PL_SLOWER, 2);
    assert_contains(printed(&c, PL_FORMAT_TABLE, "out"), "Passed: 1 slower (1 accepted)\n");
}

TEST(a_process_is_no_benchmark) {
    pl_comparison c = empty_comparison();
    add(&c, "whole", PL_INCONCLUSIVE, 2.5)->is_process = true;
    add(&c, "a", PL_FASTER, 0.5);
    add(&c, "b", PL_SAME, 1);
    const char *text = printed(&c, PL_FORMAT_TABLE, "out");
    assert_contains(text, "Passed: 1 faster, 1 same\nGeometric mean of 2 changes: -29.3% (-30.0% "
                          "to -28.5%)");
    assert_contains(text, "not judged\n");
}

/* A range of NAN is unknown. */
static pl_row row_with(const char *name, double ns, double least, double greatest) {
    pl_row row = pl_blank_row();
    row.time_ns.value = ns;
    row.restarts = 10;
    row.counters = json_pack("{s:f}", name, least);
    if (!isnan(greatest)) row.counter_ranges = json_pack("{s:[ff]}", name, least, greatest);
    return row;
}

TEST(a_counter_is_named_unless_the_time_or_noise_explains_it) {
    static const struct {
        const char *name;
        double base[2], new[2], time_ratio;
        const char *said;
    } cases[] = {
        {"size", {500, 500}, {1000, 1000}, 2, "size went from 500 to 1.00k (+100.0%)"},
        {"size", {500, 500}, {505, 505}, 1, "size went from 500 to 505 (+1.0%)"},
        {"size", {1000, 1000}, {1002, 1002}, 1, "size went from 1000 to 1002 (+0.2%)"},
        {"size", {500, 500}, {500, 500}, 2, ""},
        {"errors", {0, 0}, {3, 3}, 1, "errors went from 0 to 3"},
        {"bytes_per_second", {500, 500}, {100, 100}, 1, ""},
        {"rate", {500, 520}, {250, 260}, 2, ""},
        {"noise", {100, 600}, {500, 900}, 1, ""},
        {"allocations", {10, 11}, {30, 32}, 1, "allocations went from 10 to 30 (+200.0%)"},
        {"read_once", {500, NAN}, {550, NAN}, 1, ""},
        {"read_once", {500, NAN}, {240, NAN}, 2, ""},
        {"read_once", {500, NAN}, {900, NAN}, 1, "read_once went from 500 to 900 (+80.0%)"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        pl_row rows[] = {
            row_with(cases[i].name, 1, cases[i].base[0], cases[i].base[1]),
            row_with(cases[i].name, cases[i].time_ratio, cases[i].new[0], cases[i].new[1])};
        pl_counter_changes changes = pl_changed_counters(&rows[PL_BASE], &rows[PL_NEW]);
        assert_string_equal(pl_show_counter_changes(&changes), cases[i].said);
        for (int side = 0; side < PL_SIDES; side++) {
            json_decref(rows[side].counters);
            json_decref(rows[side].counter_ranges);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_cause_is_given_once_and_crowds_out_no_other),
          cmocka_unit_test(markdown_folds_every_other_row_and_links_every_file),
          cmocka_unit_test(no_number_of_rows_with_notes_of_their_own_passes_forty_lines),
          cmocka_unit_test(the_headline_says_what_was_accepted),
          cmocka_unit_test(a_process_is_no_benchmark),
          cmocka_unit_test(a_counter_is_named_unless_the_time_or_noise_explains_it))
