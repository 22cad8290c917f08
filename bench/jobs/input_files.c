#include "bench/jobs/input_files.h"

#include "bench/system/machine.h"
#include "bench/system/text.h"
#include "bench/workloads/puzzle.h"

/* One file while it is read. */
typedef struct {
    pl_planner *planner;
    pl_instances model; /* for its sets; it has a function's workload */
    const pl_generators *wanted;
    pl_instance_sets *sets;
    size_t first; /* of its own among those */
    uint64_t room_bytes;
} collection;

static bool is_wanted(const pl_generators *wanted, const pl_generator *generator) {
    for (size_t i = 0; i < wanted->count; i++)
        if (wanted->items[i] == generator) return true;
    return false;
}

static pl_instances *set_for(collection *found, const pl_workload *workload) {
    for (size_t i = found->first; i < found->sets->count; i++)
        if (found->sets->items[i]->pool.workload == workload) return found->sets->items[i];
    pl_instances *in = pl_adopt_instances(found->planner, found->model);
    in->pool.workload = workload;
    pl_push(found->sets, in);
    return in;
}

static bool collect(void *context, const pl_given *given, pl_error *error) {
    collection *found = context;
    if (given->generator && !is_wanted(found->wanted, given->generator)) return true;
    if (given->instance.bytes > found->room_bytes)
        return pl_fail_at(error, given->file, given->line,
                          "the instances take over half of this machine's memory");
    found->room_bytes -= given->instance.bytes;

    pl_instances *in = set_for(found, given->generator ? pl_puzzle_workload(given->generator)
                                                       : found->model.pool.workload);
    if (!pl_pool_add(&in->pool, given, error)) return false;
    in->count++;
    in->recipe.size = in->pool.largest_size;
    return true;
}

static collection begin(pl_planner *planner, const char *path, pl_instance_sets *sets) {
    pl_instances model = {PL_FROM_A_FILE, "input", .parameters = pl_text("file=%s", path)};
    return (collection){planner, model, NULL, sets, sets->count, pl_machine_memory_bytes() / 2};
}

/* Of an `input` that a built-in suite names; NULL for any other. */
static const char *built_in_text(const pl_word *input) {
    extern const char pl_file_suites_climbed[];
    bool is_climbed = pl_same_text(input->file, "traps") && strcmp(input->text, "climbed") == 0;
    return is_climbed ? pl_file_suites_climbed : NULL;
}

/* `text`, unless NULL, is built into the lab, and `path` is only its name. */
static bool read_puzzles(collection found, const char *path, const char *text,
                         const pl_generators *wanted, pl_error *error) {
    found.wanted = wanted;
    if (text) {
        found.model.family = path;
        found.model.parameters = "";
        found.model.within_judge_limits = true;
    }
    /* Unnamed arguments may suit two puzzles, and then the only one selected is the one meant. */
    const pl_generator *assumed = wanted->count == 1 ? *wanted->items : NULL;
    return pl_read_instances(path, text, assumed, collect, &found, error);
}

bool pl_read_puzzle_files(pl_planner *planner, const pl_words *files, const pl_generators *wanted,
                          pl_instance_sets *sets, pl_error *error) {
    for (const pl_word *file = files->items; file < files->items + files->count; file++)
        if (!read_puzzles(begin(planner, file->text, sets), file->text, built_in_text(file), wanted,
                          error))
            return pl_fail_word(error, file);
    return true;
}

bool pl_read_function_files(pl_planner *planner, const pl_words *files,
                            const pl_function_workload *function, pl_instance_sets *sets,
                            pl_error *error) {
    for (const pl_word *file = files->items; file < files->items + files->count; file++) {
        collection found = begin(planner, file->text, sets);
        found.model.pool.workload = &function->workload;
        if (!pl_read_arguments(file->text, NULL, &function->problem, collect, &found, error))
            return pl_fail_word(error, file);
    }
    return true;
}

bool pl_read_edge_cases(pl_planner *planner, const pl_generator *generator, pl_instance_sets *sets,
                        pl_error *error) {
    collection found = begin(planner, "", sets);
    found.model.origin = PL_EDGE_CASES;
    return read_puzzles(found, "edge-cases", generator->edge_cases,
                        &(pl_generators){&generator, 1, 1}, error);
}
