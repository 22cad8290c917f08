#include "bench/system/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool pl_write_at(int descriptor, const void *data, size_t bytes, uint64_t offset) {
    for (size_t done = 0; done < bytes;) {
        ssize_t written =
            pwrite(descriptor, (const char *)data + done, bytes - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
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
