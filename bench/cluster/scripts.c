#include "bench/cluster/scripts.h"

#include "bench/runs/configuration.h"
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

static void hand_on(const pl_settings *flags, pl_option option, FILE *out) {
    for (size_t i = 0; i < flags->of[option].count; i++) {
        fprintf(out, " --%s", pl_options[option].name);
        if (pl_options[option].placeholder) quote("=", flags->of[option].items[i].text, out);
    }
}

void pl_write_shard_script(const void *setup, bool first, FILE *out) {
    (void)first;
    const pl_slurm_setup *own = setup;
    begin(own, "bench", out);
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (pl_option_defines_run(option) || option == PL_OPTION_CPU)
            hand_on(own->flags, option, out);
    fprintf(out, " \\\n    --resume --shard=\"$SLURM_ARRAY_TASK_ID\"/%u", own->shards);
    quote(" --out=", own->run, out);
    fputs("/shards/\"$SLURM_ARRAY_TASK_ID\"\n", out);
}

void pl_write_merge_script(const void *setup, bool first, FILE *out) {
    (void)first;
    const pl_slurm_setup *own = setup;
    begin(own, "merge", out);
    quote(" ", own->run, out);
    quote("/shards/* --out=", own->run, out);
    fputc('\n', out);
}
