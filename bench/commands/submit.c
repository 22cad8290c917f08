/* `submit`. The run's folder holds the shards in shards/, and the scripts and logs in slurm/. */
#include <inttypes.h>
#include <sys/stat.h>

#include "bench/cluster/merge.h"
#include "bench/cluster/shard_set.h"
#include "bench/cluster/slurm.h"
#include "bench/commands/setup.h"
#include "bench/runs/run.h"
#include "bench/system/files.h"
#include "bench/system/remark.h"

/* Slurm's default limit. */
enum { MOST_ARRAY_TASKS = 1000 };

typedef struct {
    pl_invocation *call;
    const char *out;
    bool wait;
    pl_slurm_setup setup;
    pl_run run;
    pl_folder slurm;
    PL_ARRAY(char *) shard_folders;
    pl_shard_numbers under_way;
    pl_slurm_ids arrays; /* that the merge must wait for */
} submission;

/* Each shard reads these again, on another machine. */
static bool check_files(const pl_settings *flags, pl_error *error) {
    static const pl_option naming_files[] = {PL_OPTION_SUITE, PL_OPTION_INPUT, PL_OPTION_SOURCE};
    for (size_t i = 0; i < PL_LENGTH(naming_files); i++) {
        const pl_words *words = &flags->of[naming_files[i]];
        for (size_t j = 0; j < words->count; j++) {
            const char *path = words->items[j].text;
            struct stat status;
            bool special =
                stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
            if (special || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0)
                return pl_fail(error, PL_BAD_INPUT,
                               "--%s %s is not a file that the jobs can read; save it first",
                               pl_options[naming_files[i]].name, path);
        }
    }
    return true;
}

static pl_bindings flags_to_hand_on(const pl_settings *flags) {
    pl_bindings all = {0};
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        if (pl_options[option].role == PL_INCIDENTAL && option != PL_OPTION_CPU) continue;
        for (size_t i = 0; i < flags->of[option].count; i++) {
            const pl_word *word = &flags->of[option].items[i];
            pl_push(&all,
                    ((pl_binding){word->option, .value = pl_options[option].type == PL_NO_VALUE
                                                             ? NULL
                                                             : word->text}));
        }
    }
    return all;
}

static bool read_request(submission *s, pl_error *error) {
    const pl_words *flags = s->call->flags.of;
    uint64_t shards = 0;
    if (!pl_words_whole(&flags[PL_OPTION_SHARDS], 1, MOST_ARRAY_TASKS, &shards, error))
        return false;
    s->out = pl_last_text(&flags[PL_OPTION_OUT]);
    s->wait = flags[PL_OPTION_WAIT].count > 0;
    s->setup =
        (pl_slurm_setup){.flags = flags_to_hand_on(&s->call->flags), .shards = (uint32_t)shards};
    if (shards == 0 || !s->out)
        return pl_fail(error, PL_BAD_INPUT, "submit needs --shards N and --out DIR");
    return check_files(&s->call->flags, error);
}

static bool describe(submission *s, pl_error *error) {
    pl_plan_request request = {.purpose = PL_FOR_TIMING};
    if (!pl_read_request(s->call, s->call->operands.count, &request, error)) return false;
    pl_plan plan = {0};
    pl_run_options options = pl_read_run_options(s->call, &request);
    options.command = "bench";
    options.plan = &plan;
    options.submitted_shards = s->setup.shards;
    /* They are the nodes' cores. */
    request.cpus = NULL;
    bool ok = pl_plan_aloud(&request, &plan, error);
    if (ok) s->run.meta = pl_describe_run(&options);
    if (ok && !s->run.meta) ok = pl_fail_memory(error);
    if (ok && plan.cases.count < s->setup.shards)
        pl_remark("puzzlelab: note: there are only %zu cases, so some shards will be empty",
                  plan.cases.count);
    pl_plan_free(&plan);
    return ok;
}

static bool find_paths(submission *s, pl_error *error) {
    pl_slurm_setup *setup = &s->setup;
    setup->program = pl_real_path("/proc/self/exe");
    setup->working_folder = pl_real_path(".");
    setup->run = pl_real_path(s->out);
    if (!setup->program || !setup->working_folder || !setup->run)
        return pl_fail_to(error, "find", "the paths for the jobs");
    for (size_t i = 1; i <= setup->shards; i++)
        pl_push(&s->shard_folders, pl_copy_of(pl_text("%s/shards/%zu", s->out, i)));
    s->slurm = (pl_folder){.path = pl_path_in(setup->run, "slurm")};
    return true;
}

/* A shard is locked against a second Slurm job, so it is safe to go on without an answer. */
static void find_shards_under_way(submission *s) {
    const json_t *recorded = json_object_get(s->run.meta, "jobs");
    pl_slurm_ids known = {0};
    for (size_t i = 0; i < json_array_size(recorded); i++)
        pl_push(&known, (uint64_t)json_integer_value(json_array_get(recorded, i)));
    pl_error error;
    if (known.count > 0 && !pl_find_live_tasks(&known, &s->arrays, &s->under_way, &error))
        pl_remark("puzzlelab: note: %s; the earlier jobs are taken to have ended", error.message);
}

static bool write_scripts(submission *s, pl_error *error) {
    if (!pl_make_folders(s->slurm.path, 0777)) return pl_fail_to(error, "create", s->slurm.path);
    return pl_folder_save(&s->slurm, "shard.sh", pl_write_shard_script, &s->setup, error) &&
           pl_folder_save(&s->slurm, "merge.sh", pl_write_merge_script, &s->setup, error);
}

static pl_slurm_job slurm_job_for(const submission *s, const char *name, const char *script,
                                  const char *log) {
    return (pl_slurm_job){.name = name,
                          .folder = s->slurm.path,
                          .script = script,
                          .log = log,
                          .options = s->call->operands.items,
                          .option_count = s->call->operands.count};
}

static bool queue_shards(submission *s, const pl_shard_numbers *wanted, pl_error *error) {
    pl_shard_list list = pl_list_shards(wanted);
    if (list.count == 0) return true;
    pl_slurm_job slurm_job = slurm_job_for(s, "puzzlelab", "shard.sh", "shard-%a.log");
    slurm_job.tasks = list.text;
    uint64_t id;
    if (!pl_submit_to_slurm(&slurm_job, &id, error)) return false;
    printf("Job %" PRIu64 " runs shard%s %s of %u.\n", id, list.count > 1 ? "s" : "", list.text,
           s->setup.shards);
    if (!json_object_get(s->run.meta, "jobs"))
        json_object_set_new(s->run.meta, "jobs", json_array());
    json_array_append_new(json_object_get(s->run.meta, "jobs"), json_integer((json_int_t)id));
    pl_push(&s->arrays, id);
    return pl_run_save_meta(&s->run, error);
}

/* The queue is asked first, so that a shard which ends meanwhile is not taken for failed. */
static bool queue_what_is_lacking(submission *s, pl_error *error) {
    find_shards_under_way(s);
    pl_shard_numbers wanted = {0};
    size_t unfinished = 0;
    for (size_t i = 1; i <= s->setup.shards; i++) {
        bool finished = pl_run_is_complete(s->shard_folders.items[i - 1]);
        unfinished += !finished;
        s->under_way.has[i] &= !finished;
        wanted.has[i] = !finished && !s->under_way.has[i];
    }
    if (unfinished == 0) s->arrays.count = 0;
    pl_shard_list left_alone = pl_list_shards(&s->under_way);
    if (left_alone.count > 0) printf("Still in the queue: %s.\n", left_alone.text);
    return write_scripts(s, error) && queue_shards(s, &wanted, error);
}

static bool merge_here(const submission *s, pl_error *error) {
    return pl_merge(s->shard_folders.items, s->shard_folders.count, s->out, s->call->command_line,
                    error);
}

static bool queue_merge(submission *s, pl_error *error) {
    pl_slurm_job slurm_job = slurm_job_for(s, "puzzlelab-merge", "merge.sh", "merge.log");
    slurm_job.after = &s->arrays;
    slurm_job.wait = s->wait;
    uint64_t id;
    if (!pl_flush_results(error)) return false;
    if (!pl_submit_to_slurm(&slurm_job, &id, error)) {
        pl_error_append(error, "; the shards are queued, and the same command will merge them");
        return false;
    }
    if (!slurm_job.wait) {
        printf("Job %" PRIu64 " merges the shards when they end.\n", id);
        return true;
    }
    /* This gives the status of the merged run, or says what it lacks. */
    if (merge_here(s, error)) return true;
    if (error->outcome != PL_BAD_INPUT) return false;
    error->outcome = PL_CANNOT_RUN;
    return pl_fail_within(error,
                          "the jobs have ended without a whole run; see the logs in %s/slurm, and "
                          "run the same command again to redo what failed: ",
                          s->out);
}

static bool submit(submission *s, pl_error *error) {
    bool recalled;
    if (!read_request(s, error) || !describe(s, error) ||
        !pl_check_sbatch(s->call->operands.items, s->call->operands.count, error) ||
        !pl_run_enter(&s->run, s->out, &recalled, error) || !find_paths(s, error) ||
        !(pl_run_is_complete(s->out) || queue_what_is_lacking(s, error)))
        return false;
    pl_folder_unlock(&s->run.folder);
    return s->arrays.count > 0 ? queue_merge(s, error) : merge_here(s, error);
}

bool pl_command_submit(pl_invocation *call, pl_error *error) {
    submission s = {.call = call};
    bool ok = submit(&s, error);
    pl_run_free(&s.run);
    return ok;
}
