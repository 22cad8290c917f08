/* The instance reader: what it takes, what it refuses, and what it says. Texts here use ' for ". */
#include "tests/support/instances.h"
#include "tests/support/reading.h"
#include "tests/support/test.h"

#define LOCK "{'deadends':['0001'],'target':'0002'}"

TEST(accepted_forms) {
    static const char *const cases[][2] = {
        {LOCK, "4@1"},
        {"{'example':{'input':" LOCK "}}", "4@1"},
        {LOCK "\n\n" LOCK "\n", "4@1 4@3"},
        {"[" LOCK ",\n" LOCK "]\n[]" LOCK, "4@1 4@2 4@3"},
        {"\xef\xbb\xbf" LOCK "\r\n\xef\xbb\xbf" LOCK "\r\r" LOCK, "4@1 4@2 4@4"},
        {"{'target':'2','start':'9','puzzle':'lock','deadends':[]}", "3@1"},
        {"{'deadends':['0001',],'target':'0002','expected':null,}", "4@1"},
        {"{'x':{'board':[1,{'y':[[],{}]},true,null,1e9,'\\'']},'deadends':[],'target':'01'}",
         "1@1"},
        {"{'puzzle':'lock','board':{'not':'mine'},'deadends':[],'target':'01'}", "1@1"},
        {"{'matrix':['\\u003e\\u003c\\u003C'],'start':[0,0],'end':[0,2]}", "1@1"},
        {"{'grid':[[2,2,3],[4,2,2],[3,4,2]]}", "3@1"},
        {"{'grid':[[2,2,3],[4,2,2],[3,4,2]],'start':[1,2],'end':[0,0]}", "0@1"},
        {"{'board':[[-1.0,-1,-1],[-1,-1,-1],[-1,9e0,-1]]}", "1@1"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        reading r = read_text(cases[i][0]);
        require(r.ok, "%s: %s", cases[i][0], r.error.message);
        assert_string_equal(r.answers, cases[i][1]);
    }
}

TEST(refusals_name_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"", ":1: no instance found"},
        {"[]", ":1: target is missing"},
        {LOCK "\nhello", ":2: expected '{' or '['"},
        {LOCK "[1]", ":1: expected '{' in a list of instances"},
        {"[" LOCK, ":1: the file ends inside a list of instances"},
        {"{}", ":1: this is no known puzzle"},
        {"{'target':'01',7:1}", "expected a key"},
        {"\n{'puzzle':'lok'}", ":2: unknown puzzle 'lok'; did you mean 'lock'?"},
        {"{'grid':[[1,1]],'target':[0,1]}", "the target of lock or the grid of conveyor"},
        {"{'target':'1',\n'target':'2'}", ":2: target is given twice"},
        {"{'deadends':[]}", ":1: target is missing"},
        {"{'target':'1'}", ":1: deadends is missing"},
        {"{'deadends':['0001'],'target':202}", "has 4 digits, but the target has 3"},
        {"{'deadends':[1],'target':'0002'}", "deadends must be a list of strings"},
        {"{'deadends':[],'target':''}", "target must have 1 to 8 digits"},
        {"{'deadends':[],'target':'123456789'}", "target is too large"},
        {"{'deadends':['0010',\n'100'],'target':'0120'}",
         ":2: the codes of deadends differ in length"},
        {"{'deadends':['100'],\n'target':'0120'}",
         ":1: \"100\" in deadends has 3 digits, but the target has 4"},
        {"{'deadends':['01',\n'02',\n'0x'],'target':'03'}", ":3: \"0x\" in deadends is not a code"},
        {"{'deadends':[],'target':'03','start':'003'}", "in start has 3 digits"},
        {"{'deadends':[],'target':'03','expected':'3x'}", "must be a whole number"},
        {"{'deadends':[],'target':'03\n'}", ":1: a string has no closing quote"},
        {"{'deadends':[],'target':'0\\q'}", "bad escape"},
        {"{'deadends':[],'target\\u0000':'01'}", "target is missing"},
        {"{'matrix':['>>v',\n'vx<'],'start':[0,0],'end':[1,2]}",
         ":2: 'x' at [1,1] of matrix is not an arrow"},
        {"{'matrix':['>\xe2\x86\x92'],'start':[0,0],'end':[0,1]}", "'\xe2\x86\x92' in matrix"},
        {"{'matrix':['>>v','v<'],'start':[0,0],'end':[1,1]}",
         "the rows of matrix differ in length"},
        {"{'matrix':['>'],'start':[0,0],\n'end':[1,0]}", ":2: end [1,0] is outside the grid"},
        {"{'matrix':['>'],'start':[0,-1],'end':[0,0]}", "start [0,-1] is outside the grid"},
        {"{'matrix':['>'],'start':[],'end':[0,0]}", "start must be [row,column]"},
        {"{'matrix':['>'],'end':[0,0]}", "start is missing"},
        {"{'matrix':[''],'start':[0,0],'end':[0,0]}", "matrix is empty"},
        {"{'matrix':['>'],'grid':[[1]]}", "not both"},
        {"{'grid':[[1,5]]}", "5 at [0,1] of grid is not an arrow"},
        {"{'board':[[-1,-1],[-1,", ":1: the file ends inside board"},
        {"{'board':[[-1,-1],[-1,\n" LOCK, "(the instance begins on line 1)"},
        {"{'board':[[-1,-1]]}", "board is not square"},
        {"{'board':[[-1]]}", "board is too small"},
        {"{'board':[]}", "board is too small"},
        {"{'board':[[-1,-1],\n[\n-1,\n5\n]]}", ":4: 5 at [1,1] of board is beyond the last square"},
        {"{'board':[[-1,-1],[-1,0]]}", "0 at [1,1] of board is neither -1 nor a square"},
        {"{'board':[[2,-1],[-1,-1]]}", "a jump leaves the last square"},
        {"{'board':[[-1,-1],[-1,2.5]]}", "2.5 in board is not a whole number"},
        {"{'board':[[-1,-1],[-1,4294967298]]}", "4294967298 in board is not a whole number"},
        {"{'board':[[-1,-1],[-1,0x2]]}", "expected a number in board, but found '0x2'"},
        {"{'board':[[-1,-1],[-1 2]]}", "expected ',' or ']' in board"},
        {"{'board':[[[-1]]]}", "expected a number in board"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        reading r = read_text(cases[i][0]);
        require(!r.ok, "accepted: %s", cases[i][0]);
        assert_int_equal(r.error.outcome, PL_BAD_INPUT);
        assert_contains(r.error.message, cases[i][1]);
    }
}

static char *repeated(const char *before, const char *piece, size_t times, const char *after) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fputs(before, out);
    for (size_t i = 0; i < times; i++) fputs(piece, out);
    fputs(after, out);
    fclose(out);
    return text;
}

/* Each text stops short, so only a refusal made on the way can name the limit. */
TEST(limits_are_met_exactly_and_on_the_way) {
    /* An unnamed table of numbers may be as tall as any puzzle is wide. */
    size_t unnamed = 0;
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        for (const pl_field *field = (*each)->fields; field->name; field++)
            if (field->widest > unnamed) unnamed = field->widest;
    char unnamed_cause[64];
    snprintf(unnamed_cause, sizeof unnamed_cause, "at most %zu rows", unnamed);
    const struct {
        const char *before, *piece, *after;
        size_t most;
        const char *cause;
    } cases[] = {{"{'board':[[", "-1,", "", 8192, "at most 8192 numbers"},
                 {"{'board':[", "[-1],", "", 8192, "at most 8192 rows"},
                 {"{'matrix':['", ">", "'", 16384, "at most 16384 characters"},
                 {"{'matrix':[", "'>',", "", 16384, "at most 16384 rows"},
                 {"[", "[1],", "", unnamed, unnamed_cause},
                 {"{'other':", "[", "", 64, "nested more than 64 deep"}};
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        for (size_t extra = 0; extra < 2; extra++) {
            char *text =
                repeated(cases[i].before, cases[i].piece, cases[i].most + extra, cases[i].after);
            reading r = read_text(text);
            assert_contains(r.error.message, extra ? cases[i].cause : "the file ends inside");
            free(text);
        }
    }
}

TEST(utf16_and_line_ends_survive_the_edges_of_chunks) {
    char *text =
        repeated("{\"x\":\"?\"\r\n", "\r\n", 40000,
                 ",\"deadends\":[],\"target\":\"3\"}\r\n{\"deadends\":[],\"target\":\"4\"}");
    size_t length = strlen(text);
    assert_string_equal(read_bytes(text, length).answers, "3@1 4@40003");
    for (size_t big = 0; big < 2; big++) {
        uint8_t *wide = calloc(length + 1, 2);
        wide[big] = 0xff;
        wide[1 - big] = 0xfe;
        for (size_t i = 0; i < length; i++) wide[2 + 2 * i + big] = (uint8_t)text[i];
        assert_string_equal(read_bytes(wide, 2 * length + 2).answers, "3@1 4@40003");
        assert_string_equal(read_bytes(wide + 2, 2 * length).answers, "3@1 4@40003");
        free(wide);
    }
    free(text);
}

TEST(what_is_written_reads_back_the_same) {
    pl_random random = {4};
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        for (int round = 0; round < 100; round++) {
            pl_instance instance = awkward(*each, &random);
            char *text = written(*each, &instance);
            pl_instance again = parsed(text).instance;
            assert_int_equal(again.bytes, instance.bytes);
            assert_memory_equal(again.data, instance.data, instance.bytes);
            free(text);
            free(again.data);
            free(instance.data);
        }
    }
}

TEST(damaged_text_gives_a_valid_instance_or_an_error) {
    static const char noise[] = "[]{},:\"\\-019.ev< \n\0\xff";
    pl_random random = {5};
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        char text[400];
        for (int round = 0; round < 3000; round++) {
            size_t length = strcspn((*each)->edge_cases, "\n");
            memcpy(text, (*each)->edge_cases, length);
            for (int edit = 0; edit <= round % 3; edit++) {
                uint32_t at = pl_random_below(&random, (uint32_t)length);
                text[at] = noise[pl_random_below(&random, sizeof noise - 1)];
            }
            reading r =
                read_bytes(text, round % 5 ? length : pl_random_below(&random, (uint32_t)length));
            assert_true(r.ok ? *r.answers : r.error.outcome == PL_BAD_INPUT);
        }
    }
}

RUN_TESTS(cmocka_unit_test(accepted_forms), cmocka_unit_test(refusals_name_the_line_and_the_cause),
          cmocka_unit_test(limits_are_met_exactly_and_on_the_way),
          cmocka_unit_test(utf16_and_line_ends_survive_the_edges_of_chunks),
          cmocka_unit_test(what_is_written_reads_back_the_same),
          cmocka_unit_test(damaged_text_gives_a_valid_instance_or_an_error))
