/* Which cases and solvers a selection or a suite stands for. `gbench` can list them unrun. */
#include "tests/support/shell.h"

static const char *selected(const char *flags) {
    return expect(0, "puzzlelab gbench --benchmark_list_tests %s | paste -sd ' ' | tr -d '\\n'",
                  flags)
        .out;
}

TEST(flags_select) {
    static const char *const cases[][2] = {
        {"--solver auto", "lock/random/4/dead=0.05/auto conveyor/uniform/100/auto "
                          "snakes/classic/20/jumps=0.15/auto"},
        {"--family dense --solver wave",
         "lock/dense/4/dead=0.6/wave snakes/dense/20/jumps=0.6/wave"},
        {"--size 30 --solver wave", "snakes/classic/30/jumps=0.15/wave"},
        {"--solver tiles --size judge,100,large --seed 5",
         "conveyor/uniform/100/seed=5/tiles conveyor/uniform/2048/seed=5/tiles"},
        {"--solver chain,dijkstra --solver chain",
         "conveyor/uniform/100/chain conveyor/uniform/100/dijkstra conveyor/uniform/100/chain#2"},
        {"--solver chain --isa all", "conveyor/uniform/100/chain"},
        {"--solver astar --set dead=.10,1e-1,0.2",
         "lock/random/4/dead=0.1/astar lock/random/4/dead=0.2/astar"},
        {"--solver astar --family detour --set holes=1,2,dead=0",
         "lock/detour/4/dead=0;holes=1/astar lock/detour/4/dead=0;holes=2/astar"},
        {"--suite speed --family local --solver bfs-hashset",
         "snakes/local/20/jumps=0.15/bfs-hashset"},
        {"--suite speed --family dense --size 7 --solver astar --set dead=0",
         "lock/dense/7/dead=0/astar"},
    };
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_string_equal(selected(cases[i][0]), cases[i][1]);
}

TEST(what_is_left_out_is_said) {
    assert_contains(expect(0, "puzzlelab gbench --benchmark_list_tests --size 30").err,
                    "left out: lock takes sizes from 1 to 8");
}

TEST(the_built_in_suites_hold_what_they_say) {
    const char *count = "puzzlelab gbench --benchmark_list_tests --suite %s | grep -c '%s'";
    const char *solvers = "puzzlelab list solvers --format csv | tail -n +2 | grep -vc ,reference,";
    assert_string_equal(
        expect(0, count, "quick", "\\(lock.*/4\\|conveyor.*/100\\|snakes.*/20\\)/").out,
        expect(0, "%s", solvers).out);
    assert_string_equal(expect(0, count, "speed", "/auto$").out, "45\n");
    assert_string_equal(expect(0, count, "scaling", "/auto$").out, "24\n");
}

TEST(a_suite_is_read_as_people_write_it) {
    copy_inputs("suites/untidy.ini");
    expect(0, "mkdir in; puzzlelab gen --puzzle snakes --size 3 >in/boards.jsonl");
    /* As Notepad saves it: a byte order mark, CRLF, and no end to the last line. */
    expect(0, "sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' untidy.ini | head -c -2 >in/s.ini");
    assert_string_equal(
        selected("--suite in/s.ini"),
        "lock/random/2/dead=0.05/seed=2/auto lock/random/3/dead=0.05/seed=2/auto "
        "lock/random/3/dead=0.05/seed=2/wave snakes/input/3/file=in/boards.jsonl/auto");
    assert_string_equal(selected("--suite in/s.ini --size 2 --seed 1"),
                        "lock/random/2/dead=0.05/auto");
}

TEST(a_bad_suite_is_refused_at_its_line) {
    static const char *const cases[][2] = {
        {"", "s.ini:1: the suite has no [section]"},
        {"size = 4", "s.ini:1: size stands before any [section]"},
        {"[a]\\n\\nnonsense", "s.ini:3: expected [section] or key = value"},
        {"[a\\nsize = 4", "s.ini:1: the heading has no closing"},
        {"[a] size = 4", "s.ini:1: a heading must have its line to itself"},
        {"[a]\\nsolvers = wave", "s.ini:2: unknown key 'solvers'; did you mean 'solver'?"},
        {"[a]\\npuzzle = lock\\nsolver = tiles", "s.ini:3: unknown solver 'tiles'"},
        {"[a]\\npuzzle = lock\\nsize = 9", "s.ini:3: lock takes sizes"},
        {"[a]\\nsize =", "s.ini:2: size needs a value"},
        {"[a]\\nseed = 1\\nseed = 2", "s.ini:3: seed is given twice"},
        {"[suite]\\nbudget = soon\\n[a]", "s.ini:2: budget must be a number"},
        {"[ suite ]\\nset = jumps=0.5\\n[a]\\npuzzle = lock",
         "s.ini:2: set jumps=0.5 matches nothing"},
        {"[a]\\n[b]\\ninput = l.jsonl\\nsolver = tiles", "s.ini:4: solver tiles matches nothing"},
        {"[a]\\nset = dead=7", "s.ini:2: dead must be a number"},
        {"[a]\\n[b]\\npuzzle = lock\\nset = holes=1", "s.ini:4: set holes=1 matches nothing"},
        {"[a]\\n[b]\\nfamily = uniform\\nsolver = wave", "s.ini:4: solver wave matches nothing"},
        {"[a]\\ncount = 4\\n[b]\\ncount = 5",
         "s.ini:4: lock random (dead=0.05), size 4 is selected with two counts"},
        {"[a]\\nbuild = make", "s.ini:2: build needs a section with a command or a gbench"},
        {"[a]\\ncommand = true\\n[b]\\nbudget = 1", "s.ini:3: this section needs either"},
        {"[a]\\ncommand = true\\nsize = 4", "s.ini:3: size needs a section with a puzzle"},
        {"[a]\\ncommand = true\\ntimeout = 4", "s.ini:3: timeout holds for all sections"},
        {"[a]\\ncommand = true\\nthreshold = much", "s.ini:3: threshold must be a number"},
        {"[a]\\ncommand = true\\nignore-failure = perhaps",
         "s.ini:3: ignore-failure takes yes or no"},
        {"[suite]\\nset = k=1\\n[a]\\ncommand = true", "s.ini:2: no section uses {k}"},
        {"[a]\\ngbench = tunable x=1\\nfilter = y", "s.ini:2: the filter matches no benchmark"},
        {"[a]\\ninput = \"my #1.txt\" # gone", "s.ini:2: cannot read my #1.txt"},
        {"[a]\\ninput = gone.json", "s.ini:2: cannot read gone.json"},
        {"[a]\\nsize = 1%1100000d", "s.ini:2: the line is longer"},
    };
    expect(0, "puzzlelab gen --puzzle lock >l.jsonl");
    for (size_t i = 0; i < PL_LENGTH(cases); i++)
        assert_contains(
            expect(2, "printf '%s' >s.ini; puzzlelab bench --suite s.ini", cases[i][0]).err,
            cases[i][1]);
}

RUN_TESTS(shell_test(flags_select), shell_test(what_is_left_out_is_said),
          shell_test(the_built_in_suites_hold_what_they_say),
          shell_test(a_suite_is_read_as_people_write_it),
          shell_test(a_bad_suite_is_refused_at_its_line))
