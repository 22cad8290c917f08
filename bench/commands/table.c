#include "bench/commands/command.h"

#define RECIPE                                                                                     \
    (PL_TAKES(PUZZLE) | PL_TAKES(FAMILY) | PL_TAKES(SIZE) | PL_TAKES(SET) | PL_TAKES(SEED) |       \
     PL_TAKES(COUNT))
#define SOLVERS                                                                                    \
    (PL_TAKES(SOLVER) | PL_TAKES(SOURCE) | PL_TAKES(CFLAGS) | PL_TAKES(PLUGIN) | PL_TAKES(ISA) |   \
     PL_TAKES(COMPILER) | PL_TAKES(TIMEOUT) | PL_TAKES(MEMORY))
#define PROGRAMS                                                                                   \
    (PL_TAKES(PROGRAM) | PL_TAKES(NAME) | PL_TAKES(SETUP) | PL_TAKES(PREPARE) |                    \
     PL_TAKES(CLEANUP) | PL_TAKES(STDIN) | PL_TAKES(SHELL) | PL_TAKES(IGNORE_FAILURE) |            \
     PL_TAKES(BUILD) | PL_TAKES(OVERLAY) | PL_TAKES(SHARED))
#define SELECTION                                                                                  \
    (RECIPE | SOLVERS | PL_TAKES(VARY) | PL_TAKES(SUITE) | PL_TAKES(INPUT) | PL_TAKES(CPU))

#define PROBLEM (PL_TAKES(FUNCTION) | PL_TAKES(GENERATE) | PL_TAKES(REFERENCE) | PL_TAKES(CHECK))

#define LISTS "--puzzle, --solver and --isa take comma-separated lists too.\n"

#define TIMING (SELECTION | PL_TAKES(BASELINE) | PL_TAKES(BUDGET) | PL_TAKES(OUT))
/* What `bench` measures by, and so what `submit` hands on to it. */
#define BENCH (TIMING | PROBLEM | PL_TAKES(ALLOCATOR) | PL_TAKES(METRIC) | PL_TAKES(EXPLAIN))
#define FORMATS "--format is table (the default), csv or markdown.\n"

#define RATING (PL_TAKES(METRIC) | PL_TAKES(THRESHOLD) | PL_TAKES(FILTER) | PL_TAKES(FORMAT))
#define COMPARING (RATING | PL_TAKES(STRICT) | PL_TAKES(ACCEPT) | PL_TAKES(OUT))

const pl_command pl_commands[] = {
    {.name = "list",
     .run = pl_command_list,
     .summary = "show what there is to choose from",
     .operand = "[puzzles|families|solvers|suites|isas]",
     .most_operands = 1,
     .options = PL_TAKES(PUZZLE) | PL_TAKES(FORMAT),
     .details = FORMATS "\nExample: puzzlelab list solvers --puzzle lock\n"},
    {.name = "gen",
     .run = pl_command_gen,
     .summary = "print random instances as JSON Lines",
     .options = RECIPE,
     .details = "Needs --puzzle. Prints one instance unless --count asks for more.\n\n"
                "Example: puzzlelab gen --puzzle snakes --size 6 --count 3\n"},
    {.name = "solve",
     .run = pl_command_solve,
     .summary = "print the answer to each instance of a file",
     .operand = "[FILE|-]",
     .most_operands = 1,
     .options = RECIPE | SOLVERS | PROBLEM | PL_TAKES(INPUT) | PL_TAKES(PATH),
     .details =
         "Reads JSON, JSON Lines, or text pasted from a statement, the judge or test code,\n"
         "from standard input if no file is named. Uses your --source or --plugin if there\n"
         "is one, and else the solver 'auto'. The limits apply only to yours.\n\n"
         "Example: echo '{\"deadends\":[\"8888\"],\"target\":\"0009\"}' | puzzlelab solve\n"},
    {.name = "verify",
     .run = pl_command_verify,
     .summary = "check the answers of functions or solvers",
     .options = SELECTION | PROBLEM | PL_TAKES(OUT),
     .details = LISTS
     "Unless narrowed, it takes edge cases, random awkward instances, every family at\n"
     "several sizes, and every instruction set. With --input it takes that file, and\n"
     "checks its \"expected\" answers. A --source is checked by itself, under sanitizers,\n"
     "on what the judge could send. A failure is shrunk, shown and saved.\n\n"
     "Example: puzzlelab verify --source mine.cpp\n"
     "Example: puzzlelab verify --function f --source f.cpp --reference f.py --input in.txt\n"},
    {.name = "bench",
     .run = pl_command_bench,
     .summary = "compare functions, commands, benchmarks or solvers, and save the run",
     .operand = "[PROGRAM...]",
     .most_operands = SIZE_MAX,
     .operands = PL_OPERANDS_ARE_PROGRAMS,
     .options = BENCH | PROGRAMS | PL_TAKES(FIGURES) | PL_TAKES(REVISIONS) | PL_TAKES(VARIANTS) |
                PL_TAKES(FILTER) | PL_TAKES(TIME_LIMIT) | PL_TAKES(FORMAT) | PL_TAKES(SHARD) |
                PL_TAKES(RESUME) | PL_TAKES(DRY_RUN) | PL_TAKES(THRESHOLD),
     .passed_prefix = "--benchmark_",
     .details = LISTS FORMATS
     "With --function it compares the functions in --source, and with --command or --gbench\nthe "
     "programs that are named. The first is the baseline.\n"
     "Otherwise, unless narrowed, it takes every puzzle's default family at the judge size,\n"
     "and every solver but 'reference'. The run goes to results/<date and time>.\n\n"
     "Example: puzzlelab bench --command '{tool} -c big' --vary tool=gzip,xz\n"
     "Example: puzzlelab bench --function crc,fnv --source hashes.c --size 16,1k --check none\n"
     "Example: puzzlelab bench --gbench ./benchmarks --variants\n"
     "Example: puzzlelab bench --puzzle lock --solver bfs-hashset,bfs-bitset --explain\n"
     "Example: puzzlelab bench --revisions v1.0..main --suite perf.ini\n"
     "Example: puzzlelab bench --puzzle lock --family random,dense --solver astar,wave\n"},
    {.name = "gbench",
     .run = pl_command_gbench,
     .summary = "run the same cases as an ordinary Google Benchmark program",
     .options = SELECTION,
     .passed_prefix = "--benchmark_",
     .details =
         LISTS "Every --benchmark_... flag goes to Google Benchmark.\n\n"
               "Example: puzzlelab gbench --benchmark_filter=wave --benchmark_format=json\n"},
    {.name = "gate",
     .run = pl_command_gate,
     .summary = "time old code against new code, and fail if the new is slower",
     .operand = "BASE NEW [PROGRAM...]",
     .most_operands = SIZE_MAX,
     .options = SELECTION | PROBLEM | COMPARING | PL_TAKES(BUDGET) | PROGRAMS | PL_TAKES(FIGURES) |
                PL_TAKES(TIME_LIMIT) | PL_TAKES(BRIEF) | PL_TAKES(DRY_RUN),
     .passed_prefix = "--benchmark_",
     .details = FORMATS
     "With --build, a suite of programs, a --gbench source, or a --function and its --source,\n"
     "the sides are revisions, or '.' for the working tree. Otherwise a side is a command,\n"
     "a Google Benchmark program, a solution, a plug-in, or a revision or a build of the lab.\n"
     "It stops as soon as the answer is clear, and saves its run in DIR/run.\n"
     "Exits with 1 on a slowdown, a wrong answer or a failed benchmark, and with 3 if it could\n"
     "not rule out a slowdown of 25%.\n\n"
     "Example: puzzlelab gate main . --build make --gbench ./speed\n"
     "Example: puzzlelab gate HEAD . --puzzle lock --solver wave\n"},
    {.name = "compare",
     .run = pl_command_compare,
     .summary = "compare two runs that were saved at different times",
     .operand = "RUN [RUN]",
     .most_operands = 2,
     .options = COMPARING | PL_TAKES(DRIFT),
     .details = FORMATS "The first run is the base. Both must come from one kind of machine.\n"
                        "One gate's folder is rated again, perhaps at another --threshold. Its "
                        "--accept\nand --strict count only if they are given again.\n\n"
                        "Example: puzzlelab compare results/monday results/friday\n"},
    {.name = "history",
     .run = pl_command_history,
     .summary = "keep runs by commit, show where they changed, or find a slow commit",
     .operand = "add RUN... | show | bisect GOOD BAD [PROGRAM...]",
     .most_operands = SIZE_MAX,
     .passed_prefix = "--benchmark_",
     .options = SELECTION | PROBLEM | PROGRAMS | PL_TAKES(FIGURES) | RATING | PL_TAKES(BUDGET) |
                PL_TAKES(STORE) | PL_TAKES(COMMIT),
     .details = FORMATS
     "'add' keeps runs under their commit and machine. 'show' finds where each benchmark\n"
     "changed, and 'report --store DIR' draws it. 'bisect' takes a selection, as 'gate'\n"
     "does, and names the commit behind the largest slowdown.\n\n"
     "Example: puzzlelab history bisect v1.0 main --suite perf.ini\n"
     "Example: puzzlelab history bisect HEAD~20 HEAD --puzzle lock --solver wave\n"},
    {.name = "report",
     .run = pl_command_report,
     .summary = "turn runs into a page with findings and charts",
     .operand = "RUN...",
     .most_operands = SIZE_MAX,
     .options = PL_TAKES(OUT) | PL_TAKES(STORE) | PL_TAKES(METRIC) | PL_TAKES(THRESHOLD) |
                PL_TAKES(FILTER) | PL_TAKES(TITLE),
     .details = "Writes index.html, report.md and the charts into RUN/report, replacing an\n"
                "earlier report. Several runs are shown side by side, in RUN/side-by-side of the\n"
                "first. A history, given as --store or as a RUN, is drawn as 'history show' finds "
                "it.\n--metric, --threshold and --filter are only for a history.\n\n"
                "Example: puzzlelab report results/reference --out my-report\n"},
    {.name = "profile",
     .run = pl_command_profile,
     .summary = "show where code spends its time, with flame graphs",
     .operand = "[PROGRAM...]",
     .most_operands = SIZE_MAX,
     .operands = PL_OPERANDS_ARE_PROGRAMS,
     .passed_prefix = "--benchmark_",
     .options = SELECTION | PROBLEM | PROGRAMS | PL_TAKES(VARIANTS) | PL_TAKES(FILTER) |
                PL_TAKES(HEAP) | PL_TAKES(SAMPLES) | PL_TAKES(OUT),
     .details =
         LISTS "If --out is a run's folder, the profile goes inside it, and into its report.\n\n"
               "Example: puzzlelab profile --puzzle conveyor --solver deque01,tiles\n"},
    {.name = "startup",
     .run = pl_command_startup,
     .summary = "time whole solve commands with hyperfine, and save a run",
     .options = TIMING | PL_TAKES(FORMAT),
     .details = LISTS FORMATS
     "A time is that of one command, which starts, reads and solves the whole pool.\n\n"
     "Example: puzzlelab startup --puzzle snakes --count 1\n"},
    {.name = "export",
     .run = pl_command_export,
     .summary = "print a run for compare.py, github-action-benchmark or Bencher",
     .operand = "RUN",
     .most_operands = 1,
     .options = PL_TAKES(FORMAT),
     .formats = "gbench github bencher",
     .details = "--format is gbench, github or bencher.\n\n"
                "Example: puzzlelab export results/reference --format bencher\n"},
    {.name = "manual",
     .run = pl_command_manual,
     .summary = "print the manual page, for man",
     .details = "Example: puzzlelab manual | man -l -\n"},
    {.name = "completion",
     .run = pl_command_completion,
     .summary = "print the script that lets bash complete commands, flags and names",
     .details = "Example: source <(puzzlelab completion)\n"},
    {.name = "merge",
     .run = pl_command_merge,
     .summary = "join the shards of a run",
     .operand = "RUN...",
     .most_operands = SIZE_MAX,
     .options = PL_TAKES(OUT),
     .details = "Needs --out, and each shard that 'bench --shard I/N' made, once.\n\n"
                "Example: puzzlelab merge part-1 part-2 part-3 --out whole\n"},
    {.name = "submit",
     .run = pl_command_submit,
     .summary = "run bench as a Slurm job array, and merge the shards",
     .operand = "[-- SBATCH-OPTION...]",
     .most_operands = SIZE_MAX,
     .operands = PL_OPERANDS_PASSED_ON,
     .options = BENCH | PL_TAKES(SHARDS) | PL_TAKES(WAIT),
     .details =
         LISTS "Needs --shards, and an --out that every node can reach. What follows -- goes to\n"
               "sbatch. Run the same command again to redo only the shards that failed.\n\n"
               "Example: puzzlelab submit --suite speed --shards 8 --out sweep -- --time=30\n"},
    {0},
};
