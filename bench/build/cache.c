#include "bench/build/cache.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/system/files.h"
#include "bench/system/text.h"

/* What is in it gets run, so nobody else may be able to write there. */
static bool is_own_folder(const char *folder) {
    struct stat status;
    return *folder == '/' && pl_make_folders(folder, 0700) && lstat(folder, &status) == 0 &&
           status.st_uid == geteuid() && S_ISDIR(status.st_mode) && !(status.st_mode & S_IWOTH) &&
           access(folder, W_OK) == 0;
}

const char *pl_cache_folder(pl_error *error) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const char *folder =
        base && *base ? pl_path_in(base, "puzzlelab") : pl_path_in(home, ".cache/puzzlelab");
    if (is_own_folder(folder)) return folder;
    folder = pl_text("%s/puzzlelab-%u", P_tmpdir, (unsigned)geteuid());
    if (is_own_folder(folder)) return folder;
    pl_error_set(error, PL_CANNOT_RUN,
                 "there is no folder to build in; set XDG_CACHE_HOME to one of your own");
    return NULL;
}

uint64_t pl_hash_program(const char *name, uint64_t hash) {
    struct stat status;
    const char *path = strchr(name, '/') ? name : pl_find_on_path(name);
    if (!path || stat(path, &status) != 0) return hash;
    const int64_t facts[] = {status.st_size, status.st_mtime};
    return XXH3_64bits_withSeed(facts, sizeof facts, hash);
}

bool pl_cache_entry_for(const char *const *words, const char *text, pl_cache_entry *entry,
                        pl_error *error) {
    const char *folder = pl_cache_folder(error);
    if (!folder) return false;
    uint64_t hash = pl_hash_program(*words, XXH3_64bits(text, strlen(text)));
    for (; *words; words++) hash = pl_hash_text(*words, hash);
    entry->stem = pl_text("%s/%016" PRIx64, folder, hash);
    entry->draft_inputs = pl_text("%s.%d.draft.d", entry->stem, (int)getpid());
    entry->draft_library = pl_text("%s.%d.draft.%s", entry->stem, (int)getpid(), entry->ending);
    return true;
}

/* Names the library for the present contents of the files that a make rule lists. */
static const char *name_library(const pl_cache_entry *entry, const char *inputs) {
    FILE *rule = fopen(inputs, "re");
    if (!rule) return NULL;
    char path[PATH_MAX];
    size_t length = 0;
    uint64_t hash = 0;
    for (int byte; (byte = getc(rule)) != EOF;) {
        bool escaped = byte == '\\' || byte == '$';
        if (escaped) byte = getc(rule);
        if (byte != '\n' && (escaped || !isspace(byte))) {
            if (length + 1 < sizeof path) path[length++] = (char)byte;
            continue;
        }
        path[length] = '\0';
        bool is_input = length > 0 && path[length - 1] != ':';
        const char *input = pl_path_in(entry->folder, path);
        /* One more, so that an empty file differs from none. */
        if (is_input && access(input, R_OK) == 0) hash = pl_hash_file(input, hash) + 1;
        length = 0;
    }
    fclose(rule);
    return pl_text("%s-%016" PRIx64 ".%s", entry->stem, hash, entry->ending);
}

bool pl_cache_find(pl_cache_entry *entry) {
    entry->library = name_library(entry, pl_text("%s.d", entry->stem));
    return entry->library && access(entry->library, R_OK) == 0;
}

bool pl_cache_store(pl_cache_entry *entry, pl_error *error) {
    const char *inputs = pl_text("%s.d", entry->stem);
    entry->library = name_library(entry, entry->draft_inputs);
    return (entry->library && rename(entry->draft_library, entry->library) == 0 &&
            rename(entry->draft_inputs, inputs) == 0) ||
           pl_fail_to(error, "keep the build as", inputs);
}

void pl_cache_discard_drafts(const pl_cache_entry *entry) {
    unlink(entry->draft_inputs);
    unlink(entry->draft_library);
}
