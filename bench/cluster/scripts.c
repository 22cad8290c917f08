#include "bench/cluster/scripts.h"

#include "bench/system/text.h"

/* So that the shell takes none of it for a command. */
static void quote(const char *before, const char *text, FILE *out) {
    fputs(before, out);
    pl_print_quoted(text, out);
}

static void begin(const pl_slurm_setup *setup, const char *command, FILE *out) {
    quote("#!/bin/sh\ncd ", setup->working_folder, out);
    quote(" || exit 3\nexec ", setup->program, out);
    fprintf(out, " %s", command);
}

void pl_write_shard_script(const void *setup, FILE *out) {
    const pl_slurm_setup *own = setup;
    begin(own, "bench", out);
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
    begin(own, "merge", out);
    quote(" ", own->run, out);
    quote("/shards/* --out=", own->run, out);
    fputc('\n', out);
}
