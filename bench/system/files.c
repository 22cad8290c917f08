#include "bench/system/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

bool pl_write_at(int descriptor, const void *data, size_t bytes, uint64_t offset) {
    for (size_t done = 0; done < bytes;) {
        ssize_t written =
            pwrite(descriptor, (const char *)data + done, bytes - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

uint64_t pl_hash_stream(FILE *stream, uint64_t hash) {
    char chunk[1 << 14];
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        hash = XXH3_64bits_withSeed(chunk, got, hash);
    return hash;
}

bool pl_make_folders(char *path, mode_t mode) {
    bool ok = true;
    for (char *end = path; ok && *end;) {
        end += 1 + strcspn(end + 1, "/");
        char kept = *end;
        *end = '\0';
        ok = mkdir(path, mode) == 0 || errno == EEXIST;
        *end = kept;
    }
    return ok;
}

bool pl_next_on_path(const char **search, const char *name, char found[PATH_MAX]) {
    while (*search && **search) {
        size_t length = strcspn(*search, ":");
        snprintf(found, PATH_MAX, "%.*s/%s", (int)length, *search, name);
        *search += length + ((*search)[length] == ':');
        if (access(found, X_OK) == 0) return true;
    }
    return false;
}

bool pl_read_property(const char *path, const char *key, char *value, size_t room) {
    FILE *file = fopen(path, "re");
    char line[512];
    bool found = false;
    *value = '\0';
    while (file && !found && fgets(line, sizeof line, file))
        found = strncmp(line, key, strlen(key)) == 0;
    if (file) fclose(file);
    if (!found) return false;
    const char *text = line + strlen(key);
    text += strspn(text, " \t:");
    snprintf(value, room, "%.*s", (int)strcspn(text, "\n"), text);
    return true;
}
