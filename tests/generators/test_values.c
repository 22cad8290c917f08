/* The values of a user's problem: when two are alike, and trees. */
#include "generators/problem/json.h"
#include "generators/problem/tree.h"
#include "tests/support/test.h"

TEST(a_claim_is_held_to_what_it_says) {
    static const struct {
        const char *answer, *claim;
        bool holds;
    } cases[] = {
        {"1.3333333333", "1.33333", true},
        {"1.33334", "1.33333", false},
        {"[0.125,-2.666666]", "[0.13,-2.6667]", true},
        {"0.30000000000000004", "0.3", true},
        {"0.54", "0.5", false},
        {"2.4", "2", false},
        {"1.004e20", "1.00e20", false},
        {"[1,null,2]", "[1,null,2,null,null]", true},
        {"[1]", "[1,null,2]", false},
        {"[]", "null", true},
        {"0", "null", false},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        require(pl_json_alike(cases[i].answer, cases[i].claim, PL_AS_CLAIMED) == cases[i].holds,
                "%s against %s", cases[i].answer, cases[i].claim);
}

TEST(whole_numbers_beyond_64_bits_are_compared_in_full) {
    const char *a = "[354224848179261915075,1]", *b = "[354224848179261915076,1]";
    assert_false(pl_json_alike(a, b, PL_EXACT));
    assert_false(pl_json_alike(a, b, PL_UNORDERED));
    assert_true(pl_json_alike(a, "[1,354224848179261915075]", PL_UNORDERED));
}

/* Checks that each value lies between its ancestors', and returns how many there are. */
static size_t count_search_tree(const char *tree) {
    struct {
        long low, high;
    } places[100] = {{0, 100}};
    size_t place = 0, open = 1;
    PL_FOR_EACH_ITEM(item, tree) {
        assert_true(place < open);
        long low = places[place].low, high = places[place].high, value = strtol(item, NULL, 10);
        place++;
        if (*item == 'n') continue;
        require(value > low && value < high, "%s", tree);
        places[open].low = low;
        places[open++].high = value;
        places[open].low = value;
        places[open++].high = high;
    }
    return open / 2;
}

TEST(a_search_tree_is_drawn_and_stays_one_as_it_is_cut) {
    pl_random random = {1};
    for (int round = 0; round < 50; round++) {
        char tree[200], cut[200];
        FILE *out = fmemopen(tree, sizeof tree, "w");
        assert_true(pl_print_random_tree(&random, "[1,2,3,4,5,6,7,8,9]", out));
        fclose(out);
        assert_int_equal(count_search_tree(tree), 9);
        for (size_t step = 0; step < pl_count_tree_cuts(tree); step++) {
            out = fmemopen(cut, sizeof cut, "w");
            assert_true(pl_print_cut_tree(tree, step, out));
            fclose(out);
            assert_true(count_search_tree(cut) < 9);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_claim_is_held_to_what_it_says),
          cmocka_unit_test(whole_numbers_beyond_64_bits_are_compared_in_full),
          cmocka_unit_test(a_search_tree_is_drawn_and_stays_one_as_it_is_cut))
