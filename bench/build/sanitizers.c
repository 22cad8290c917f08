#include "bench/build/sanitizers.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"

static const double START_SECONDS = 10;

enum { MOST_LINES = 100 };

/* How a line of a stack begins. It ends with a tab and its module. */
#define FRAME "    #"

/* On Fedora the file is a linker script, such as `INPUT ( /usr/lib64/libasan.so.8.0.0 )`. */
const char *pl_sanitizer_library(const char *file) {
    char head[1024] = "";
    FILE *stream = *file == '/' ? fopen(file, "re") : NULL;
    if (!stream) return NULL;
    size_t length = fread(head, 1, sizeof head - 1, stream);
    fclose(stream);
    if (length >= SELFMAG && memcmp(head, ELFMAG, SELFMAG) == 0) return file;
    for (char *rest = head, *word; (word = strsep(&rest, " \t\n(),"));)
        if (*word == '/' && strstr(word, ".so") && access(word, R_OK) == 0)
            return pl_text("%s", word);
    return NULL;
}

static const char *dynamic_loader(void) {
    Dl_info loader = {.dli_fname = "ld.so"};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives it as a number */
    dladdr((void *)getauxval(AT_BASE), &loader);
    return loader.dli_fname;
}

/* With 32 random bits in an address, the kernel puts one program in four where an older ASan
 * keeps its heap. A container may not turn the randomness off. But the dynamic loader,
 * run as a command, puts the program among the libraries, which are clear of that heap. */
const char *const *pl_sanitizer_words(const char *runtime) {
    return pl_join_words(PL_WORDS(dynamic_loader(), "--preload", runtime), NULL);
}

void pl_set_sanitizer_options(bool names_lines) {
    /* clang's runtime would look for llvm-symbolizer, which clang's package does not bring. */
    const char *symbolizer = pl_find_on_path("addr2line");
    const char *options =
        pl_text("detect_leaks=0:quarantine_size_mb=16:alloc_dealloc_mismatch=0:print_legend=0:"
                "stack_trace_format='" FRAME "%%n %%p %%F %%L\t%%m':symbolize=%d",
                names_lines);
    if (symbolizer) options = pl_text("%s:external_symbolizer_path='%s'", options, symbolizer);
    setenv("ASAN_OPTIONS", options, true);
    unsetenv("LD_PRELOAD"); /* ASan must come first */
}

/* ASan takes the loader for the program, and so gives those frames wrong names. */
bool pl_trim_sanitizer_report(pl_scratch *messages, pl_error *error) {
    if (!pl_scratch_rewind(messages, error)) return false;
    const char *loader = pl_real_path(dynamic_loader());
    pl_texts kept = {0};
    for (const char *line; kept.count < MOST_LINES && (line = pl_next_line(messages->stream));) {
        bool is_a_frame = strncmp(line, FRAME, strlen(FRAME)) == 0;
        const char *module = is_a_frame ? strrchr(line, '\t') : NULL;
        if (!module)
            pl_push(&kept, line);
        else if (!pl_same_text(module + 1, loader))
            pl_push(&kept, pl_text("%.*s", (int)(module - line), line));
    }
    pl_scratch_clear(messages);
    for (size_t i = 0; i < kept.count; i++) fprintf(messages->stream, "%s\n", kept.items[i]);
    return pl_scratch_rewind(messages, error);
}

bool pl_sanitizer_starts(const char *runtime, bool *starts, pl_error *error) {
    static json_t *known;
    if (!known) known = json_object();
    if (!json_object_get(known, runtime)) {
        pl_tool trial = {
            .words = pl_join_words(pl_sanitizer_words(runtime), PL_WORDS("/bin/sh", "-c", ":")),
            .environment = PL_WORDS("LD_PRELOAD", "ASAN_OPTIONS=detect_leaks=0"),
            .timeout_seconds = START_SECONDS,
            .watched = true};
        if (!pl_run_tool(&trial, error)) return false;
        /* The loader goes on without a library that it cannot load, but says so. */
        bool ran = trial.ending.wait_status == 0 && !strstr(trial.ending.tails[0], "preloaded");
        json_object_set_new_nocheck(known, runtime, json_boolean(ran));
    }
    *starts = json_is_true(json_object_get(known, runtime));
    return true;
}
