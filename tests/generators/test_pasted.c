/* Instances as people paste them. A ` here stands for a double quote. */
#include "tests/support/reading.h"
#include "tests/support/test.h"

static reading read_pasted(const char *text) {
    char *quoted = strdup(text);
    for (char *at = quoted; (at = strchr(at, '`'));) *at = '"';
    reading r = read_bytes(quoted, strlen(quoted));
    free(quoted);
    return r;
}

/* With the answers 4, 1 and 1. */
#define LOCK "deadends = [`0001`], target = `0002`"
#define GRID "matrix = [`><<`], start = [0,0], end = [0,2]"
#define BOARD "[[-1,-1,-1],[-1,-1,-1],[-1,9,-1]]"

TEST(what_people_paste) {
    static const char *const cases[][2] = {
        /* Statements. */
        {"It's a lock; the target: a code. Return -1 if\n* `0000` is [dead](x).\n\nExample "
         "1:\nInput: " LOCK "\nOutput: 4\n"
         "Explanation: from target = `9`, [1,2] and\n`0000` -> `0010`.\nExample 2:\nInput: " GRID
         " Output: 7\n"
         "Constraints:\n1 <= deadends.length <= 500\nboard[i][j] is -1\nn == "
         "board.length\ntarget.length == 4\n",
         "4@5=4 1@10=7"},
        {"### Input\n> **board** = [\n> [-1,-1],\n> [-1,3]]\n### Output\n1", "1@2=1"},
        {LOCK "\nExplanation: so, target = `9`.\n\n" GRID, "4@1 1@4"},
        /* Where examples are labelled, all else is prose. */
        {"With board[i] = [x, y], as in\nboard = " BOARD "\n[1]\nInput: " LOCK
         "\nOutput: 4\nSo deadends[0] = `1`, and\n" GRID "\nCase 1: " GRID
         "\ndeadends.append(`1`) // Output: 9\nexpected = 7",
         "4@4=4"},
        {"Let board = [a, b]. Example 1: " LOCK " Output: 4 Explanation: Expected: 9. Input: " GRID,
         "4@1=4 1@1"},
        {"Example 1: Input: " LOCK "\nExplanation: so.\nOutput: 4\n- Note: no\n" GRID, "4@1=4"},
        {"Input: " LOCK " Output: 4 Input: " GRID " Output: 2, as for the input: " BOARD,
         "4@1=4 1@1=2"},
        {"char target[5] = `0002`; char *deadends[1] = {`0001`};\nminCost(grid = g)", "4@1"},
        {"Input:\n{`grid`:[[2,2]]}\nOutput: 1\n{`other`: 1}", "1@2=1"},
        {"Input: n = 3, board = " BOARD ", // mine\n### Output\n*Expected*: 1", "1@1=1"},
        {"<b>Input:</b> deadends = [`0<u>00</u>1`], target = &quot;<b>0002</b>&quot;", "4@1"},
        /* Editors' extensions. */
        {"int board = {1};\n/*\n// @lcpr case=start\n// [`0001`]\\n`0002`\\n\n// @lcpr case=end\n"
         "// @lcpr case=start\n// []\\n`0002`\\n\n// @lcpr case=end\n*/",
         "4@4 2@7"},
        {"/*\n * Testcase Example:  '[]\\n`0002`'\n * Input: deadends = [\n * `0001`], target = "
         "`0002`\n * Output: 4\n */\nboard = [x]",
         "2@2 4@3=4"},
        {"✔ Your Input: '[`0001`]\\n`0002`'\n✔ Output (4 ms): 2\n✔ Expected Answer: 4", "4@1=4"},
        {"board = \\[\\[-1,-1\\],\\[-1,3\\]\\]", "1@1"},
        {"<b>Input</b>: matrix&nbsp;= [&quot;&gt;&lt;&#60;&#x22;], start = [0,0], end = "
         "[0,2]<br><b>Output:</b> -1",
         "1@1=-1"},
        {"示例1：\r输入：deadends ＝ ［“０００１”］，target ＝ ‘0002’\r输出：4\r解释：target = 1",
         "4@2=4"},
        {"输入：\n" BOARD "\n输出：\n1\n输入：\n[[\u22121,\u20131],[-1,3]]", "1@2=1 1@6"},
        /* The judge's box and panel. */
        {"[`0001`]\n`0002`\n[]\n0009\n[`><<`]\n[0,0]\n[0,2]\n" BOARD "\n[[2,2]]",
         "4@1 1@3 1@5 1@8 1@9"},
        {"Case 1\nInput\ndeadends =\n[`0001`]\ntarget =\n`0002`\nUse Testcase\nStdout\ntarget = "
         "7\n[1]\nOutput\n3\nExpected\n4",
         "4@4=4"},
        {"Last Executed Input\nboard =\n" BOARD "\nExpected Output: 1\nOutput: 2", "1@3=1"},
        {"输入\nboard =\n" BOARD "\n输出\n预期结果\n1", "1@3=1"},
        /* Test code. */
        {"def test():\n    # target = '1'\n    dead_ends2 = ['0001']\n    target = '0002'\n    "
         "expected = 4\n"
         "    assert s.openLock(dead_ends2, target) == expected\n",
         "4@3=4"},
        {"assert Solution().openLock([`0001`], `0002`) == 4\nf(s.minCost(grid=[[2,2]]))",
         "4@1=4 1@2"},
        {"int main() {\n vector<string> deadends{`0001`};\n string target = `0002`;\n /* board = 1 "
         "*/\n return 0;\n}",
         "4@2"},
        {"char *matrix[] = {`><<`};\nint start[2] = {0, 0}, end[2] = {0, 2};", "1@1"},
        {"int[][] board = new int[][]{{-1,-1},{-1,3}};\nboard := [][]int{{-1,-1},{-1,3}}\nlet "
         "board = vec![vec![-1,-1],vec![-1,3]];",
         "1@1 1@2 1@3"},
        {"matrix = [['>','<','<']]; start = (0, 0); end = (0, 2)", "1@1"},
        {"{deadends: ['0001'], target: '0002', slow: True},\n{'board': " BOARD "},", "4@1 1@2"},
        {"start = '0009', " LOCK "\n" LOCK ", start = '0003'\n" GRID, "5@1 1@2 1@3"},
        /* Claims. */
        {"[`0001`]\n`0002`\n99\n[`0005`]\n`0001`\n1", "4@1=99 1@4=1"},
        {"[`0001`]\\n`0002`", "4@1"},
        {"輸入：" LOCK "\n輸出：99\n範例 2\n輸入：\n" BOARD "\n預期結果：1", "4@1=99 1@5=1"},
        {"Wrong Answer\n12/48 cases passed\nTestcase\n[`0001`]\n`0002`\nAnswer\n2\nExpected "
         "Answer\n99",
         "4@4=99"},
        {"Input: " LOCK "\nCorrect output: 4\nMy output: 2", "4@1=4"},
        {"Sample Input\n" LOCK "\nSample Output\n`4`", "4@2=4"},
        {"Input: " LOCK
         "\nOutput: 4\ndef openLock(deadends, target):\n  start = `0000`\n  result = 0",
         "4@1=4"},
        {"{`deadends`:[`0001`],`target`:`0002`,`output`:99}\n{`input`:{`grid`:[[2,2]]},`Expected_"
         "Output`:`7`}",
         "4@1=99 1@2=7"},
        {"assertEquals(`why`, 9,\n s.openLock(new String[] {`0001`}, "
         "`0002`));\nEXPECT_EQ(s.minCost({{2,2}}), 8);\nassert 7 == minCost([[2,2]])",
         "4@2=9 1@3=8 1@4=7"},
        {"expect(minCost([[2,2]])).toBe(5)\nassert_eq!(minCost(vec![vec![2,2]]), "
         "6);\nprint(minCost([[2,2]])) # => 7\nminCost([[2,2]]) // 2 cells\nassert "
         "minCost([[2,2]]) != 3",
         "1@1=5 1@2=6 1@3=7 1@4 1@5"},
        {"String[] deadends = {`0001`};\nString target = `0002`;\nassert(openLock(deadends, 1, "
         "target) == 5);\ncheck(openLock(new String[] {`0005`}, `0001`));",
         "4@1=5 1@4"},
        {"openLock([`0001`], `0002`) -&gt; 5\nminCost([[2,2]]) should be 6\nminCost([[2,2]]) > 7\n"
         ">>> minCost([[2,2]])\n8",
         "4@1=5 1@2=6 1@3 1@4=8"},
        {"int[][] input = " BOARD ";\nassertEquals(9, snakesAndLadders(input));", "1@1=9"},
        {LOCK "\n\n\nexpected = 4\nopenLock(deadends, target)\n" LOCK, "4@1=4 4@6"},
        {"[`0001`], `0002` is the first", "4@1"},
        {LOCK "\n\n5\n[`0005`], `0001`, 6", "4@1=5 1@4=6"},
        {"snakesAndLadders([[-1,-1],[-1,3]])\nminCost([[4,1],[2,3]])", "1@1 2@2"},
        {"deadends = [`0001`]\nassert openLock(deadends, `0002`) == 3", "4@1=3"},
        {"# Example 1\n" LOCK "\nassert openLock(deadends, target) == 5\n# Input\ngrid = "
         "[[2,2]]\nassert minCost(grid) == 6\nassert minCost([[2]]) == 7",
         "4@2=5 1@5=6 0@7=7"},
        {"int openLock(String[] deadends, String target) {}\nexpected = 4\n" LOCK, "4@3=4"},
        {"// mine\n{`deadends`:[],`target`:`1`,`note`:`&quot; <b> “x” #`}", "1@2"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        reading r = read_pasted(cases[i][0]);
        require(r.ok, "%s\n%s", cases[i][0], r.error.message);
        require(strcmp(r.answers, cases[i][1]) == 0, "%s\ngives %s, not %s", cases[i][0], r.answers,
                cases[i][1]);
    }
}

TEST(a_code_fence_is_no_part_of_the_instance) {
    assert_string_equal(read_text("```json\n{'grid':[[2,2]]}\n```\n").answers, "1@2");
    assert_string_equal(read_text("Input: `grid = [[2,2]]`\nOutput: `1`").answers, "1@1=1");
}

TEST(what_is_unclear_is_refused_with_the_way_out) {
    static const char *const cases[][2] = {
        {"Nothing here.", ":1: no instance found"},
        {"[[4,1],[2,3]]", "the grid of conveyor or the board of snakes; write its name before it"},
        {"[[-1,-1],[-1,7]]", "7 at [1,1] of board is beyond the last square"},
        {"[1,2]", "give its values names, such as \"deadends\""},
        {"[`0001`]\n[`0002`]\n`0003`", ":1: this is no known puzzle"},
        {LOCK "\ntarget = `0003`", ":2: deadends is missing"},
        {LOCK "\n\nstart = `0001`\n" LOCK,
         ":3: start may belong to the instance before it or to the one after"},
        {"deadends = [`0001`], target = 2", "has 4 digits, but the target has 1"},
        {"deadends = [0001], target = `0002`", "deadends must be a list of strings"},
        {"deadends = [`0001`, ...], target = `0002`", "found '...'"},
        {"deadends = [`0001`] + more, target = `0002`", ":1: this is an expression"},
        {"deadends = [], target = `0` * 4", ":1: this is an expression"},
        {"deadends = [], target = `00` `02`", ":1: this is an expression"},
        {"board = [[-1]*2]*2", "expected ',' or ']' in board"},
        {"board = " BOARD "\nboard[2][1] = -1", ":2: this changes board"},
        {LOCK "\ndeadends.append(`0010`)", ":2: this changes deadends"},
        {"assert openLock(dead, goal) == 3", ":1: the arguments of this call are not written out"},
        {LOCK "\nexpected = 4\nassert openLock(deadends, target) == 3",
         ":3: this instance already has the answer 4"},
        {"Input: " LOCK "\nOutput: 8 / 2", ":2: this is an expression"},
        {"Input: " LOCK "\nOutput: 4\nNote: so.\nInptu: " LOCK "\nOutput: 4",
         ":5: this Output has no input of its own"},
        {"Input: deadends = [], target = goal", "but found 'goal'"},
        {LOCK "\nOutput: four", ":2: expected a whole number in Output"},
        {LOCK "\nOutput: 4\nOutput: 5", ":3: this Output has no input of its own"},
        {"Input: dead = [`1`], goal = `2`\nOutput: 8", ":2: this Output has no input of its own"},
        {"target = `0002`, deadends = [`0001]\n", "no closing quote"},
        {"{`grid`:[[1]]}\n,-1],[-1,3]]}", ":2: expected '{' or '['"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++) {
        reading r = read_pasted(cases[i][0]);
        require(!r.ok, "accepted, as %s: %s", r.answers, cases[i][0]);
        assert_int_equal(r.error.outcome, PL_BAD_INPUT);
        assert_contains(r.error.message, cases[i][1]);
    }
}

RUN_TESTS(cmocka_unit_test(what_people_paste),
          cmocka_unit_test(a_code_fence_is_no_part_of_the_instance),
          cmocka_unit_test(what_is_unclear_is_refused_with_the_way_out))
