#include "bench/runs/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "bench/system/files.h"

static const char MARKER[] = "INCOMPLETE";

typedef struct {
    char text[PATH_MAX + 64];
} file_path;

static file_path path_of(const pl_folder *folder, const char *name, const char *suffix) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s%s", folder->path, name, suffix);
    return path;
}

static bool fail_to(const char *action, const char *path, pl_error *error) {
    return pl_fail(error, PL_CANNOT_RUN, "cannot %s %s: %s", action, path, strerror(errno));
}

static bool is_empty(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    size_t entries = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        entries += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(folder);
    return entries == 0;
}

/* Creating the marker is what settles a race between two runs for one folder. */
static bool claim(pl_folder *folder, pl_error *error) {
    if (!pl_make_folders(folder->path, 0777)) return fail_to("create", folder->path, error);
    file_path marker = path_of(folder, MARKER, "");
    bool empty = is_empty(folder->path);
    int descriptor = empty ? open(marker.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (descriptor >= 0) return close(descriptor) == 0 || fail_to("write", marker.text, error);
    if (empty && errno != EEXIST) return fail_to("write", marker.text, error);
    return pl_fail(error, PL_BAD_INPUT,
                   "%s is not an empty folder, and results are never overwritten; "
                   "choose another --out",
                   folder->path);
}

static bool claim_named(pl_folder *folder, const char *path, int number, pl_error *error) {
    int length =
        snprintf(folder->path, sizeof folder->path, number > 1 ? "%s_%d" : "%s", path, number);
    return (length < (int)sizeof folder->path ||
            pl_fail(error, PL_BAD_INPUT, "--out is too long")) &&
           claim(folder, error);
}

bool pl_folder_create_numbered(pl_folder *folder, const char *stem, pl_error *error) {
    for (int number = 1; !claim_named(folder, stem, number, error); number++)
        if (error->outcome != PL_BAD_INPUT || number == 1000) return false;
    return true;
}

bool pl_folder_create(pl_folder *folder, const char *path, pl_error *error) {
    if (path) return claim_named(folder, path, 1, error);
    char stem[64];
    struct tm now;
    strftime(stem, sizeof stem, "results/%Y-%m-%d_%H-%M-%S",
             localtime_r(&(time_t){time(NULL)}, &now));
    return pl_folder_create_numbered(folder, stem, error);
}

void pl_write_text(const void *text, bool first, FILE *out) {
    (void)first;
    fputs(text, out);
}

void pl_write_copy(const void *stream, bool first, FILE *out) {
    (void)first;
    rewind((FILE *)stream);
    for (int byte; (byte = getc((FILE *)stream)) != EOF;) putc(byte, out);
}

static bool append_piece(int descriptor, pl_piece_writer *write_piece, const void *context) {
    off_t end = lseek(descriptor, 0, SEEK_END);
    char *text = NULL;
    size_t length = 0;
    FILE *piece = end < 0 ? NULL : open_memstream(&text, &length);
    if (!piece) return false;
    write_piece(context, end == 0, piece);
    bool ok = !ferror(piece);
    ok = fclose(piece) == 0 && ok && pl_write_at(descriptor, text, length, (uint64_t)end);
    free(text);
    int cause = errno;
    if (!ok && ftruncate(descriptor, end) == 0) errno = cause;
    return ok;
}

bool pl_folder_append(const pl_folder *folder, const char *name, pl_piece_writer *write_piece,
                      const void *context, pl_error *error) {
    file_path part = path_of(folder, name, ".part");
    int descriptor = open(part.text, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0) return fail_to("write", part.text, error);
    bool ok = append_piece(descriptor, write_piece, context) || fail_to("write", part.text, error);
    return (close(descriptor) == 0 || fail_to("write", part.text, error)) && ok;
}

bool pl_folder_publish(const pl_folder *folder, const char *name, pl_error *error) {
    file_path part = path_of(folder, name, ".part"), whole = path_of(folder, name, "");
    int descriptor = open(part.text, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno == ENOENT || fail_to("write", part.text, error);
    /* Some file systems report a full disk only now. */
    bool ok = (fsync(descriptor) == 0 && rename(part.text, whole.text) == 0) ||
              fail_to("write", whole.text, error);
    close(descriptor);
    return ok;
}

bool pl_folder_save(const pl_folder *folder, const char *name, pl_piece_writer *write_piece,
                    const void *context, pl_error *error) {
    return pl_folder_append(folder, name, write_piece, context, error) &&
           pl_folder_publish(folder, name, error);
}

bool pl_folder_finish(const pl_folder *folder, pl_error *error) {
    file_path marker = path_of(folder, MARKER, "");
    return unlink(marker.text) == 0 || fail_to("remove", marker.text, error);
}

void pl_folder_discard(const pl_folder *folder) {
    DIR *files = opendir(folder->path);
    if (!files) return;
    for (const struct dirent *entry; (entry = readdir(files));)
        unlinkat(dirfd(files), entry->d_name, 0);
    closedir(files);
    rmdir(folder->path);
}
