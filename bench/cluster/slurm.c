#include "bench/cluster/slurm.h"

#include <inttypes.h>
#include <unistd.h>

#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/scratch.h"

#define PACKAGE "slurm-client"

bool pl_check_sbatch(char *const *options, size_t count, pl_error *error) {
    static const char *const reserved[] = {"--array", "-a", "--wrap"};
    if (count > 0 && **options != '-')
        return pl_fail(error, PL_BAD_INPUT,
                       "unexpected argument '%.80s'; options for sbatch go after --", *options);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < PL_LENGTH(reserved); j++)
            if (strncmp(options[i], reserved[j], strlen(reserved[j])) == 0)
                return pl_fail(error, PL_BAD_INPUT,
                               "sbatch's %s cannot be passed on, since submit makes the array",
                               reserved[j]);
    return pl_need_program("sbatch", PACKAGE, error);
}

/* Leaves what the command printed in `output`, to be read. Close that even if this fails. */
static bool ask(pl_tool *tool, pl_scratch *output, pl_error *error) {
    if (!pl_scratch_open(output, error)) return false;
    tool->package = PACKAGE;
    tool->out = output->descriptor;
    tool->err = STDERR_FILENO;
    return pl_run_tool(tool, error) && pl_scratch_rewind(output, error);
}

static bool fail_as_ended(const pl_tool *tool, const char *what, pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN, "%s %s: it %s", *tool->words, what, pl_describe_end(tool));
}

/* Slurm expands % in the path of a log, unless there is a backslash, which is then the escape. */
static void write_as_pattern(const char *path, FILE *out) {
    char special = strchr(path, '\\') ? '\\' : '%';
    for (; *path; path++) {
        if (*path == special) fputc(special, out);
        fputc(*path, out);
    }
}

/* Each word ends in a NUL. The user's follow our defaults, which they may override, and come before
 * what must hold. */
static void write_words(const pl_slurm_job *job, FILE *out) {
    fprintf(out, "sbatch%c--job-name=%s%c--open-mode=append%c--output=", 0, job->name, 0, 0);
    write_as_pattern(job->folder, out);
    fprintf(out, "/%s%c", job->log, 0);
    if (job->tasks) fprintf(out, "--exclusive%c", 0);
    for (size_t i = 0; i < job->option_count; i++) fprintf(out, "%s%c", job->options[i], 0);
    fprintf(out, "--nodes=1%c--parsable%c", 0, 0);
    if (job->tasks) fprintf(out, "--array=%s%c", job->tasks, 0);
    if (job->after) {
        fputs("--dependency=afterany", out);
        for (size_t i = 0; i < job->after->count; i++)
            fprintf(out, ":%" PRIu64, job->after->items[i]);
        fputc(0, out);
    }
    if (job->wait) fprintf(out, "--wait%c", 0);
    fprintf(out, "%s/%s%c", job->folder, job->script, 0);
}

/* A site's own wrapper may print other lines too. */
static bool read_id(FILE *output, uint64_t *id) {
    for (char line[256], *end; fgets(line, sizeof line, output);) {
        *id = strtoull(line, &end, 10);
        if (*id > 0 && strchr(";\n", *end)) return true;
    }
    return false;
}

bool pl_submit_to_slurm(const pl_slurm_job *job, uint64_t *id, pl_error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out) return pl_fail_memory(error);
    write_words(job, out);
    bool ok = fclose(out) == 0 || pl_fail_memory(error);
    PL_ARRAY(const char *) words = {0};
    for (size_t at = 0; ok && at < length; at += strlen(text + at) + 1)
        ok = pl_append(&words, text + at, error);
    ok = ok && pl_append(&words, NULL, error);

    pl_scratch output = {0};
    pl_tool sbatch = {.words = words.items};
    ok = ok && ask(&sbatch, &output, error) &&
         (read_id(output.stream, id) || fail_as_ended(&sbatch, "queued no job", error));
    pl_scratch_close(&output);
    free(words.items);
    free(text);
    return ok;
}

static bool holds(const pl_slurm_ids *ids, uint64_t id) {
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id) return true;
    return false;
}

bool pl_find_live_tasks(const pl_slurm_ids *known, pl_slurm_ids *live, pl_shard_numbers *tasks,
                        pl_error *error) {
    /* Not by id, since squeue fails for one that Slurm has forgotten. */
    static const char *const words[] = {"squeue",  "--noheader",        "--me", "--all",
                                        "--array", "--format=%F %K %T", NULL};
    pl_scratch output = {0};
    pl_tool squeue = {.words = words};
    bool ok = ask(&squeue, &output, error) &&
              (squeue.ending.wait_status == 0 || fail_as_ended(&squeue, "listed no jobs", error));
    for (char line[256], *rest; ok && fgets(line, sizeof line, output.stream);) {
        uint64_t id = strtoull(line, &rest, 10), task = strtoull(rest, &rest, 10);
        if (!holds(known, id) || task < 1 || task > PL_MOST_SHARDS || strstr(rest, "COMPLETING"))
            continue;
        tasks->has[task] = true;
        ok = holds(live, id) || pl_append(live, id, error);
    }
    pl_scratch_close(&output);
    return ok;
}
