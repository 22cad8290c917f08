#include "bench/cluster/slurm.h"

#include <inttypes.h>
#include <unistd.h>

#include "bench/system/output.h"
#include "bench/system/text.h"

#define PACKAGE "slurm-client"

/* So that the shell takes none of it for a command. */
static void quote(const char *before, const char *text, FILE *out) {
    fputs(before, out);
    pl_print_quoted(text, out);
}

static void begin_script(const pl_slurm_setup *setup, const char *command, FILE *out) {
    quote("#!/bin/sh\ncd ", setup->working_folder, out);
    quote(" || exit 3\nexec ", setup->program, out);
    fprintf(out, " %s", command);
}

void pl_write_shard_script(const void *setup, FILE *out) {
    const pl_slurm_setup *own = setup;
    begin_script(own, "bench", out);
    for (size_t i = 0; i < own->flags.count; i++) {
        fprintf(out, " --%s", own->flags.items[i].key);
        if (own->flags.items[i].value) quote("=", own->flags.items[i].value, out);
    }
    fprintf(out, " \\\n    --resume --shard=\"$SLURM_ARRAY_TASK_ID\"/%u", own->shards);
    quote(" --out=", own->run, out);
    fputs("/shards/\"$SLURM_ARRAY_TASK_ID\"\n", out);
}

void pl_write_merge_script(const void *setup, FILE *out) {
    const pl_slurm_setup *own = setup;
    begin_script(own, "merge", out);
    quote(" ", own->run, out);
    quote("/shards/* --out=", own->run, out);
    fputc('\n', out);
}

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

static bool ask(pl_tool *tool, pl_texts *lines, pl_error *error) {
    tool->package = PACKAGE;
    tool->err = STDERR_FILENO;
    return pl_read_records(tool, '\n', lines, error);
}

static bool fail_as_ended(const pl_tool *tool, const char *what, pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN, "%s %s: it %s", *tool->words, what, pl_describe_end(tool));
}

/* Slurm expands % in the path of a log, unless there is a backslash, which is then the escape. */
static const char *as_pattern(const char *path) {
    return strchr(path, '\\') ? pl_escaped(path, "\\", '\\') : pl_escaped(path, "%", '%');
}

/* The user's follow our defaults, which they may override, and come before what must hold. */
static const char *const *words_for(const pl_slurm_job *slurm_job) {
    pl_texts words = {0};
    pl_push(&words, "sbatch");
    pl_push(&words, pl_text("--job-name=%s", slurm_job->name));
    pl_push(&words, "--open-mode=append");
    pl_push(&words, pl_text("--output=%s/%s", as_pattern(slurm_job->folder), slurm_job->log));
    if (slurm_job->tasks) pl_push(&words, "--exclusive");
    for (size_t i = 0; i < slurm_job->option_count; i++) pl_push(&words, slurm_job->options[i]);
    pl_push(&words, "--nodes=1");
    pl_push(&words, "--parsable");
    if (slurm_job->tasks) pl_push(&words, pl_text("--array=%s", slurm_job->tasks));
    if (slurm_job->after) {
        const char *dependency = "--dependency=afterany";
        for (size_t i = 0; i < slurm_job->after->count; i++)
            dependency = pl_text("%s:%" PRIu64, dependency, slurm_job->after->items[i]);
        pl_push(&words, dependency);
    }
    if (slurm_job->wait) pl_push(&words, "--wait");
    pl_push(&words, pl_path_in(slurm_job->folder, slurm_job->script));
    pl_push(&words, NULL);
    return words.items;
}

bool pl_submit_to_slurm(const pl_slurm_job *slurm_job, uint64_t *id, pl_error *error) {
    pl_tool sbatch = {.words = words_for(slurm_job)};
    pl_texts lines = {0};
    if (!ask(&sbatch, &lines, error)) return false;
    /* A site's own wrapper may print other lines too. */
    for (size_t i = 0; i < lines.count; i++) {
        char *end;
        *id = strtoull(lines.items[i], &end, 10);
        if (*id > 0 && (*end == ';' || *end == '\0')) return true;
    }
    return fail_as_ended(&sbatch, "queued no job", error);
}

static bool holds(const pl_slurm_ids *ids, uint64_t id) {
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id) return true;
    return false;
}

bool pl_find_live_tasks(const pl_slurm_ids *known, pl_slurm_ids *live, pl_shard_numbers *tasks,
                        pl_error *error) {
    /* Not by id, since squeue fails for one that Slurm has forgotten. */
    pl_tool squeue = {
        .words = PL_WORDS("squeue", "--noheader", "--me", "--all", "--array", "--format=%F %K %T")};
    pl_texts lines = {0};
    if (!ask(&squeue, &lines, error)) return false;
    if (squeue.ending.wait_status != 0) return fail_as_ended(&squeue, "listed no jobs", error);
    for (size_t i = 0; i < lines.count; i++) {
        char *rest;
        uint64_t id = strtoull(lines.items[i], &rest, 10);
        uint64_t task = strtoull(rest, &rest, 10);
        if (!holds(known, id) || task < 1 || task > PL_MOST_SHARDS || strstr(rest, "COMPLETING"))
            continue;
        tasks->has[task] = true;
        if (!holds(live, id)) pl_push(live, id);
    }
    return true;
}
