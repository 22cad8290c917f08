#include "bench/system/scratch.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/system/text.h"

bool pl_scratch_open(pl_scratch *scratch, pl_error *error) {
    scratch->descriptor = memfd_create("puzzlelab-scratch", MFD_CLOEXEC);
    scratch->stream = scratch->descriptor < 0 ? NULL : fdopen(scratch->descriptor, "w+");
    snprintf(scratch->path, sizeof scratch->path, "/proc/%d/fd/%d", (int)getpid(),
             scratch->descriptor);
    return scratch->stream || pl_fail_to(error, "create", "a scratch file");
}

bool pl_scratch_rewind(pl_scratch *scratch, pl_error *error) {
    /* The stream does not know if a child has moved the descriptor. */
    return (fflush(scratch->stream) == 0 && !ferror(scratch->stream) &&
            fseek(scratch->stream, 0, SEEK_SET) == 0 &&
            lseek(scratch->descriptor, 0, SEEK_SET) == 0) ||
           pl_fail_to(error, "write", "a scratch file");
}

void pl_scratch_clear(pl_scratch *scratch) {
    pl_error unreported;
    fflush(scratch->stream);
    if (ftruncate(scratch->descriptor, 0) == 0) pl_scratch_rewind(scratch, &unreported);
}

void pl_scratch_show(pl_scratch *scratch, int most_lines, FILE *out) {
    pl_error unreported;
    if (!pl_scratch_rewind(scratch, &unreported)) return;
    char line[1024];
    for (int shown = 0; fgets(line, sizeof line, scratch->stream) && shown <= most_lines; shown++) {
        line[strcspn(line, "\n")] = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));) *tab = ' ';
        pl_make_printable(line);
        fprintf(out, "%s\n", shown < most_lines ? line : "...");
    }
}

void pl_scratch_close(pl_scratch *scratch) {
    if (scratch->stream) fclose(scratch->stream);
    *scratch = (pl_scratch){0};
}
