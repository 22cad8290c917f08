/* A puzzle whose instance holds its own answer, with solvers that go wrong on purpose.
 *
 * It proves that the lab's checks can fail, and that a puzzle needs nothing but its descriptors.
 * Its `null` solver does no work, so its time is the harness's own cost. */
#include <dlfcn.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "generators/generator.h"

typedef struct {
    int32_t value;
} echo;

/* The value on which the faulty solvers show their fault. */
enum { UNLUCKY = 13 };

static int32_t value_of(const void *instance) {
    return ((const echo *)instance)->value;
}

#define SOLVER(name, workspace_bytes)                                                              \
    static int32_t name##_body(int32_t value, char *workspace, bool timed);                        \
    static int32_t name##_solve(const void *instance, void *workspace, uint64_t *states) {         \
        return name##_body(value_of(instance), workspace, !states);                                \
    }                                                                                              \
    static const pl_kernel name = {workspace_bytes, name##_solve};                                 \
    static int32_t name##_body(int32_t value, __attribute__((unused)) char *workspace,             \
                               __attribute__((unused)) bool timed)

static size_t one_line(const void *instance) {
    (void)instance;
    return PL_WORKSPACE_ALIGNMENT;
}

static size_t one_gibibyte(const void *instance) {
    (void)instance;
    return (size_t)1 << 30;
}

static size_t declined(const void *instance) {
    (void)instance;
    return PL_DECLINED;
}

SOLVER(null, pl_no_workspace) {
    return value;
}

SOLVER(wrong, pl_no_workspace) {
    return value + (value == UNLUCKY);
}

SOLVER(wrong_when_timed, pl_no_workspace) {
    return value + (timed && value == UNLUCKY);
}

/* Keeps count between solves, and so passes the check. */
SOLVER(wrong_later, pl_no_workspace) {
    static uint64_t solves;
    return value + (++solves > 1000);
}

SOLVER(crash, pl_no_workspace) {
    if (value == UNLUCKY) raise(SIGABRT);
    return value;
}

SOLVER(quit, pl_no_workspace) {
    if (value == UNLUCKY) _exit(0);
    return value;
}

SOLVER(hang, pl_no_workspace) {
    for (volatile int32_t stuck = value; stuck == UNLUCKY;) continue;
    return value;
}

SOLVER(hog, pl_no_workspace) {
    static void *volatile hoard;
    for (volatile int32_t stuck = value; stuck == UNLUCKY;) {
        void **more = malloc(1 << 20);
        if (!more) return PL_OUT_OF_MEMORY;
        memset(more, 1, 1 << 20);
        *more = hoard;
        hoard = more;
    }
    return value;
}

SOLVER(greedy, one_gibibyte) {
    return value;
}

SOLVER(overrun, one_line) {
    workspace[PL_WORKSPACE_ALIGNMENT] = 1;
    return value;
}

SOLVER(trusting, one_line) {
    return value + workspace[0];
}

SOLVER(picky, declined) {
    return value;
}

SOLVER(chatty, pl_no_workspace) {
    return write(STDOUT_FILENO, "chatter\n", strlen("chatter\n")) > 0 ? value : PL_NO_PATH;
}

SOLVER(needs_tcmalloc, pl_no_workspace) {
    return value + (dlsym(RTLD_DEFAULT, "malloc") != dlsym(RTLD_DEFAULT, "tc_malloc"));
}

static const pl_solver solvers[] = {
    {"reference", PL_REFERENCE, PL_SCALAR(null), "right"},
    {"null", PL_BASELINE, PL_SCALAR(null), "right"},
    {"auto", PL_AUTO, PL_SCALAR(null), "right"},
    {"wrong", PL_TEXTBOOK, PL_SCALAR(wrong), "wrong on one value"},
    {"wrong-when-timed", PL_TEXTBOOK, PL_SCALAR(wrong_when_timed), "right while it is checked"},
    {"wrong-later", PL_TEXTBOOK, PL_SCALAR(wrong_later), "right at first"},
    {"crash", PL_TEXTBOOK, PL_SCALAR(crash), "aborts"},
    {"quit", PL_TEXTBOOK, PL_SCALAR(quit), "exits with status 0"},
    {"hang", PL_TEXTBOOK, PL_SCALAR(hang), "never returns"},
    {"hog", PL_TEXTBOOK, PL_SCALAR(hog), "allocates without end"},
    {"greedy", PL_TEXTBOOK, PL_SCALAR(greedy), "asks for a huge workspace"},
    {"overrun", PL_TEXTBOOK, PL_SCALAR(overrun), "writes past its workspace"},
    {"trusting", PL_TEXTBOOK, PL_SCALAR(trusting), "expects a zeroed workspace"},
    {"picky", PL_TEXTBOOK, PL_SCALAR(picky), "declines everything"},
    {"chatty", PL_TEXTBOOK, PL_SCALAR(chatty), "prints"},
    {"needs-tcmalloc", PL_TEXTBOOK, PL_SCALAR(needs_tcmalloc), "right only under that allocator"},
    {0},
};

static bool valid(const void *instance, size_t bytes) {
    return bytes == sizeof(echo) && value_of(instance) >= 0;
}

static uint32_t size(const void *instance) {
    (void)instance;
    return 1;
}

static uint64_t states(uint32_t size) {
    return size;
}

static int32_t path(const void *instance, pl_path *found) {
    *found = (pl_path){0};
    return value_of(instance);
}

static const pl_puzzle puzzle = {.name = "echo",
                                 .summary = "the answer is in the question",
                                 .size_meaning = "nothing",
                                 .min_size = 1,
                                 .max_size = 2,
                                 .judge_size = 1,
                                 .large_size = 2,
                                 .solvers = solvers,
                                 .valid = valid,
                                 .size = size,
                                 .states = states,
                                 .path = path};

static bool hold(int32_t value, pl_instance *instance, pl_error *error) {
    echo *made = pl_instance_allocate(instance, sizeof *made, error);
    if (made) made->value = value;
    return made;
}

static bool make(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                 pl_error *error) {
    (void)recipe;
    return hold((int32_t)pl_random_below(random, 16), instance, error);
}

static bool read_echo(const pl_record *record, pl_instance *instance, const char **note,
                      pl_error *error) {
    (void)note;
    const pl_value *value = pl_record_need(record, "value", PL_NUMBER, "3", error);
    return value && hold(value->numbers.items[0], instance, error);
}

static void write_echo(const void *instance, FILE *out) {
    fprintf(out, "\"value\":%d", value_of(instance));
}

static const pl_generator generator = {
    .puzzle = &puzzle,
    .families = (const pl_family[]){{.name = "small", .summary = "0 to 15", .make = make}, {0}},
    .boundary_sizes = (const uint32_t[]){2, 0},
    .edge_cases = "{\"value\":0,\"expected\":0}\n",
    .fields = (const pl_field[]){{"value", true, "value", 1, 10}, {0}},
    .read = read_echo,
    .write = write_echo,
};

const pl_generator *const pl_catalogue[] = {&generator, NULL};
