#include "bench/commands/command.h"

#define RECIPE                                                                                     \
    (PL_TAKES(PUZZLE) | PL_TAKES(FAMILY) | PL_TAKES(SIZE) | PL_TAKES(SET) | PL_TAKES(SEED) |       \
     PL_TAKES(COUNT))
#define SELECTION                                                                                  \
    (RECIPE | PL_TAKES(SUITE) | PL_TAKES(SOLVER) | PL_TAKES(INPUT) | PL_TAKES(ISA) |               \
     PL_TAKES(TIMEOUT) | PL_TAKES(MEMORY) | PL_TAKES(CPU))

#define LISTS "--puzzle, --solver and --isa take comma-separated lists too.\n"

const pl_command pl_commands[] = {
    {.name = "list",
     .run = pl_command_list,
     .summary = "show what there is to choose from",
     .operand = "puzzles|families|solvers|suites|isas",
     .options = PL_TAKES(PUZZLE) | PL_TAKES(FORMAT),
     .details = "Example: puzzlelab list solvers --puzzle lock\n"},
    {.name = "gen",
     .run = pl_command_gen,
     .summary = "print random instances as JSON Lines",
     .options = RECIPE,
     .details = "Needs --puzzle. Prints one instance unless --count asks for more.\n\n"
                "Example: puzzlelab gen --puzzle snakes --size 6 --count 3\n"},
    {.name = "solve",
     .run = pl_command_solve,
     .summary = "print the answer to each instance of a file",
     .operand = "FILE|-",
     .options = PL_TAKES(PUZZLE) | PL_TAKES(SOLVER) | PL_TAKES(ISA) | PL_TAKES(PATH),
     .details =
         "Reads JSON or JSON Lines, from standard input if no file is named. Uses the\n"
         "solver 'auto' on the best instruction set unless told otherwise.\n\n"
         "Example: echo '{\"deadends\":[\"8888\"],\"target\":\"0009\"}' | puzzlelab solve\n"},
    {.name = "verify",
     .run = pl_command_verify,
     .summary = "check every solver against the reference",
     .options = SELECTION | PL_TAKES(OUT),
     .details =
         LISTS "Unless narrowed, it takes every family at the judge size and at awkward small\n"
               "sizes, the edge cases, and every instruction set. With --input it takes that\n"
               "file, and checks its \"expected\" answers.\n\n"
               "Example: puzzlelab verify --puzzle conveyor\n"},
    {.name = "bench",
     .run = pl_command_bench,
     .summary = "rank solvers by time, and save the run as CSV",
     .options =
         SELECTION | PL_TAKES(BASELINE) | PL_TAKES(BUDGET) | PL_TAKES(OUT) | PL_TAKES(FORMAT),
     .details = LISTS
     "Unless narrowed, it takes every puzzle's default family at the judge size, and\n"
     "every solver but 'reference'. The run goes to results/<date and time>.\n\n"
     "Example: puzzlelab bench --puzzle lock --family random,dense --solver astar,wave\n"},
    {.name = "gbench",
     .run = pl_command_gbench,
     .summary = "run the same cases as an ordinary Google Benchmark program",
     .options = SELECTION,
     .passed_prefix = "--benchmark_",
     .details =
         LISTS "Every --benchmark_... flag goes to Google Benchmark.\n\n"
               "Example: puzzlelab gbench --benchmark_filter=wave --benchmark_format=json\n"},
    {0},
};
