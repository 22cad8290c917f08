#include "bench/build/cache.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/system/files.h"

/* What is in it gets run, so nobody else may be able to write there. */
static bool is_own_folder(char *folder) {
    struct stat status;
    return *folder == '/' && pl_make_folders(folder, 0700) && lstat(folder, &status) == 0 &&
           status.st_uid == geteuid() && S_ISDIR(status.st_mode) && !(status.st_mode & S_IWOTH) &&
           access(folder, W_OK) == 0;
}

bool pl_cache_folder(char folder[PL_CACHE_FOLDER_BYTES], pl_error *error) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool given = base && *base;
    snprintf(folder, PL_CACHE_FOLDER_BYTES, given ? "%s/puzzlelab" : "%s/.cache/puzzlelab",
             given  ? base
             : home ? home
                    : ".");
    if (is_own_folder(folder)) return true;
    snprintf(folder, PL_CACHE_FOLDER_BYTES, "%s/puzzlelab-%u", P_tmpdir, (unsigned)geteuid());
    return is_own_folder(folder) ||
           pl_fail(error, PL_CANNOT_RUN,
                   "there is no folder to build in; set XDG_CACHE_HOME to one of your own");
}

uint64_t pl_hash_program(const char *name, uint64_t hash) {
    char path[PATH_MAX];
    struct stat status;
    const char *search = getenv("PATH");
    snprintf(path, sizeof path, "%s", name);
    if ((!strchr(name, '/') && !pl_next_on_path(&search, name, path)) || stat(path, &status) != 0)
        return hash;
    const int64_t facts[] = {status.st_size, status.st_mtime};
    return XXH3_64bits_withSeed(facts, sizeof facts, hash);
}

bool pl_cache_entry_for(const char *const *words, const char *text, size_t bytes,
                        pl_cache_entry *entry, pl_error *error) {
    char folder[PL_CACHE_FOLDER_BYTES];
    if (!pl_cache_folder(folder, error)) return false;
    uint64_t hash = pl_hash_program(*words, XXH3_64bits(text, bytes));
    for (; *words; words++) hash = XXH3_64bits_withSeed(*words, strlen(*words) + 1, hash);
    snprintf(entry->stem, sizeof entry->stem, "%s/%016" PRIx64, folder, hash);
    snprintf(entry->draft_inputs, PATH_MAX, "%s.%d.draft.d", entry->stem, (int)getpid());
    snprintf(entry->draft_library, PATH_MAX, "%s.%d.draft.%s", entry->stem, (int)getpid(),
             entry->ending);
    return true;
}

static uint64_t hash_file(const char *path, uint64_t hash) {
    FILE *file = fopen(path, "re");
    if (!file) return hash;
    hash = pl_hash_stream(file, hash);
    fclose(file);
    return hash + 1;
}

/* Names the library for the present contents of the files that a make rule lists. */
static bool name_library(const pl_cache_entry *entry, const char *inputs, char library[PATH_MAX]) {
    FILE *rule = fopen(inputs, "re");
    if (!rule) return false;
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
        if (length > 0 && path[length - 1] != ':') hash = hash_file(path, hash);
        length = 0;
    }
    fclose(rule);
    snprintf(library, PATH_MAX, "%s-%016" PRIx64 ".%s", entry->stem, hash, entry->ending);
    return true;
}

bool pl_cache_find(const pl_cache_entry *entry, char library[PATH_MAX]) {
    char inputs[PATH_MAX];
    snprintf(inputs, sizeof inputs, "%s.d", entry->stem);
    return name_library(entry, inputs, library) && access(library, R_OK) == 0;
}

bool pl_cache_store(const pl_cache_entry *entry, char library[PATH_MAX], pl_error *error) {
    char inputs[PATH_MAX];
    snprintf(inputs, sizeof inputs, "%s.d", entry->stem);
    return (name_library(entry, entry->draft_inputs, library) &&
            rename(entry->draft_library, library) == 0 &&
            rename(entry->draft_inputs, inputs) == 0) ||
           pl_fail(error, PL_CANNOT_RUN, "cannot keep the build as %.1500s: %s", inputs,
                   strerror(errno));
}

void pl_cache_discard_drafts(const pl_cache_entry *entry) {
    unlink(entry->draft_inputs);
    unlink(entry->draft_library);
}
