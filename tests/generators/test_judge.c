/* The judge's side of each puzzle: awkward instances, their arguments, and their simplification. */
#include "generators/climb.h"
#include "tests/support/instances.h"
#include "tests/support/test.h"

static pl_instance for_the_judge(const pl_generator *generator, pl_random *random,
                                 uint32_t percent) {
    pl_error error;
    pl_instance instance;
    require(generator->judge->awkward(random, percent, &instance, &error), "%s", error.message);
    assert_true(generator->puzzle->valid(instance.data, instance.bytes));
    assert_null(generator->judge->beyond_limits(instance.data));
    return instance;
}

TEST(awkward_instances_are_the_judges_and_read_back_from_its_box) {
    PL_FOR_EACH_SIGNATURE {
        pl_random random = {7};
        for (uint32_t round = 0; round < 404; round++) {
            pl_instance instance = for_the_judge(*each, &random, round / 4);
            char *text;
            size_t length;
            pl_error error;
            FILE *out = open_memstream(&text, &length);
            /* The name settles a grid that could also be a board. */
            fprintf(out, "%s",
                    pl_signature_arity(signature) == 1 ? signature->parameters[0].key : "Input");
            fputs(": ", out);
            assert_true(pl_write_test_case(*each, signature, instance.data, out, &error));
            fclose(out);
            pl_instance again = parsed(text).instance;
            bool same = again.bytes == instance.bytes &&
                        memcmp(again.data, instance.data, again.bytes) == 0;
            assert_int_equal(
                same, !(signature->inexpressible && signature->inexpressible(instance.data)));
            free(text);
            free(again.data);
            free(instance.data);
        }
    }
}

/* Takes steps at random until none is left. If that ends, shrinking ends. */
TEST(simplifying_keeps_an_instance_valid_and_comes_to_an_end) {
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        pl_random random = {8};
        for (int round = 0; (*each)->judge && round < 60; round++) {
            pl_instance instance = for_the_judge(*each, &random, 40);
            pl_simplification result = PL_SIMPLER;
            for (int changes = 0; result == PL_SIMPLER; changes++) {
                assert_true(changes < 10000);
                size_t first = pl_random_below(&random, 40);
                for (int attempt = 0; attempt < 2 && (attempt == 0 || result != PL_SIMPLER);
                     attempt++, first = 0)
                    while ((result = (*each)->judge->simplify(&instance, first)) ==
                           PL_NOT_THIS_STEP)
                        first++;
                assert_true((*each)->puzzle->valid(instance.data, instance.bytes));
            }
            assert_in_range(reference_answer(*each, &instance), 0, 1);
            free(instance.data);
        }
    }
}

static bool note_longest(void *context, const pl_given *given, pl_error *error) {
    (void)error;
    int32_t *longest = context, answer = reference_answer(given->generator, &given->instance);
    assert_null(given->generator->judge->beyond_limits(given->instance.data));
    if (answer > *longest) *longest = answer;
    return true;
}

/* No board needs 400 moves, and no grid more than 198 changes. */
TEST(climbing_comes_near_the_longest_answers) {
    static const struct {
        const char *puzzle;
        int32_t least;
    } goals[] = {{"snakes", 350}, {"conveyor", 180}, {"lock", 100}};
    for (size_t i = 0; i < PL_LENGTH(goals); i++)
        for (uint64_t seed = 1; seed <= 3; seed++) {
            pl_error error;
            int32_t longest = PL_NO_PATH;
            assert_true(pl_make_awkward(generator_of(goals[i].puzzle), seed, 1000, note_longest,
                                        &longest, &error));
            require(longest >= goals[i].least, "%s reaches only %d", goals[i].puzzle, longest);
        }
}

RUN_TESTS(cmocka_unit_test(awkward_instances_are_the_judges_and_read_back_from_its_box),
          cmocka_unit_test(simplifying_keeps_an_instance_valid_and_comes_to_an_end),
          cmocka_unit_test(climbing_comes_near_the_longest_answers))
