#include "bench/runs/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "bench/system/files.h"
#include "support/array.h"

static const char MARKER[] = "INCOMPLETE";

/* Long enough for a process that has just been killed to let go. */
enum { LOCK_ATTEMPTS = 40, LOCK_PAUSE_MICROSECONDS = 50000 };

static const char *part_of(const char *folder, const char *name) {
    return pl_text("%s/%s.part", folder, name);
}

bool pl_folder_is_unfinished(const char *folder) {
    return pl_folder_has(folder, MARKER);
}

const char *pl_folder_find(const char *folder, const char *name) {
    const char *path =
        pl_folder_has(folder, name) ? pl_path_in(folder, name) : part_of(folder, name);
    return access(path, F_OK) == 0 ? path : NULL;
}

/* SIZE_MAX if it cannot be read. */
static size_t count_files(const char *path) {
    pl_texts names = {0};
    return pl_list_folder(path, &names) ? names.count : SIZE_MAX;
}

static bool fail_as_taken(const pl_folder *folder, pl_error *error) {
    return pl_fail(error, PL_BAD_INPUT,
                   "%s is not an empty folder, and results are never overwritten; "
                   "choose another --out",
                   folder->path);
}

/* Creating the marker is what settles a race between two runs for one folder. */
static bool claim(pl_folder *folder, const char *path, pl_error *error) {
    *folder = (pl_folder){.path = path};
    if (!pl_make_folders(folder->path, 0777)) return pl_fail_to(error, "create", folder->path);
    const char *marker = pl_path_in(folder->path, MARKER);
    bool empty = count_files(folder->path) == 0;
    int descriptor = empty ? open(marker, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (descriptor >= 0) return close(descriptor) == 0 || pl_fail_to(error, "write", marker);
    if (empty && errno != EEXIST) return pl_fail_to(error, "write", marker);
    return fail_as_taken(folder, error);
}

bool pl_folder_create_numbered(pl_folder *folder, const char *stem, pl_error *error) {
    for (int number = 1; !claim(folder, pl_text(number > 1 ? "%s_%d" : "%s", stem, number), error);
         number++)
        if (error->outcome != PL_BAD_INPUT || number == 1000) return false;
    return true;
}

bool pl_folder_create(pl_folder *folder, const char *path, pl_error *error) {
    if (path) return claim(folder, path, error);
    char stem[64];
    struct tm now;
    strftime(stem, sizeof stem, "results/%Y-%m-%d_%H-%M-%S",
             localtime_r(&(time_t){time(NULL)}, &now));
    /* So that a run leaves the user's repository as git saw it. */
    pl_error unreported;
    if (mkdir("results", 0777) == 0)
        pl_write_file("results/.gitignore", "/.gitignore\n/[0-9]*-*_*/\n", &unreported);
    return pl_folder_create_numbered(folder, stem, error);
}

static bool is_own(const char *path, const char *name) {
    static const char *const patterns[] = {
        MARKER,           "*.part",         "summary.csv",   "samples.csv", "counters.csv",
        "meta.json",      "comparison.csv", "comparison.md", "junit.xml",   "verify.csv",
        "failures.jsonl", "*.folded",       "*.prof",        "*.heap"};
    for (size_t i = 0; i < PL_LENGTH(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0) return true;
    /* A user may well have files like these two. */
    char rest[1];
    if (fnmatch("*.svg", name, 0) == 0)
        return pl_read_property(path, PL_DRAWN_BY_THE_LAB, rest, sizeof rest);
    bool of_a_profile = fnmatch("*.txt", name, 0) == 0;
    for (int heap = 0; heap < 2 && of_a_profile; heap++) {
        if (access(pl_text("%.*s%s", (int)strlen(path) - 3, path, heap ? "heap" : "prof"), F_OK) ==
            0)
            return true;
    }
    return false;
}

/* Unless it holds a file that the lab does not write. */
static void empty_if_own(const char *path) {
    bool own = true;
    for (int removing = 0; own && removing < 2; removing++) {
        FTS *walk = fts_open((char *[]){(char *)path, NULL},
                             FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
        for (FTSENT *found; walk && (found = fts_read(walk));) {
            if (found->fts_info == FTS_D || found->fts_level == 0) continue;
            if (removing)
                remove(found->fts_path);
            else
                own &= found->fts_info == FTS_DP || is_own(found->fts_path, found->fts_name);
        }
        if (walk) fts_close(walk);
    }
}

bool pl_folder_create_anew(pl_folder *folder, const char *path, pl_error *error) {
    static const char REPLACEABLE[] = "Running the command again replaces this folder.";
    char said[sizeof REPLACEABLE];
    if (path && pl_read_property(pl_path_in(path, MARKER), "", said, sizeof said) &&
        strcmp(said, REPLACEABLE) == 0) {
        *folder = (pl_folder){.path = path};
        if (!pl_folder_lock(folder, false, error)) return false;
        empty_if_own(folder->path);
        pl_folder_unlock(folder);
    }
    if (!pl_folder_create(folder, path, error) || !pl_folder_lock(folder, false, error))
        return false;
    if (pl_write_at(folder->lock, REPLACEABLE, strlen(REPLACEABLE), 0)) return true;
    (void)pl_fail_to(error, "write", folder->path);
    pl_folder_discard(folder);
    return false;
}

bool pl_folder_check_unused(const pl_folder *folder, const char *name, pl_error *error) {
    bool begun = access(part_of(folder->path, name), F_OK) == 0;
    return count_files(folder->path) == 1U + begun || fail_as_taken(folder, error);
}

/* A record lock, since it holds over NFS and is not handed down to workers. Where a file system has
 * no locks, the work goes on without one. */
bool pl_folder_lock(pl_folder *folder, bool patient, pl_error *error) {
    const char *marker = pl_path_in(folder->path, MARKER);
    int descriptor = open(marker, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno == ENOENT || pl_fail_to(error, "lock", marker);
    folder->lock = descriptor;
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        struct flock whole = {.l_type = F_WRLCK};
        if (fcntl(descriptor, patient ? F_SETLKW : F_SETLK, &whole) == 0 ||
            (errno != EACCES && errno != EAGAIN))
            return true;
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
    return pl_fail(error, PL_BAD_INPUT, "%s is in use: another puzzlelab is still writing to it",
                   folder->path);
}

void pl_folder_unlock(pl_folder *folder) {
    if (folder->lock) close(folder->lock);
    folder->lock = 0;
}

bool pl_begin_piece(const pl_folder *folder, const char *name, pl_piece *piece, pl_error *error) {
    piece->path = part_of(folder->path, name);
    piece->out = fopen(piece->path, "ae");
    if (!piece->out) return pl_fail_to(error, "write", piece->path);
    piece->offset = lseek(fileno(piece->out), 0, SEEK_END);
    piece->is_first = piece->offset == 0;
    return true;
}

bool pl_end_piece(pl_piece *piece, pl_error *error) {
    bool written = !ferror(piece->out);
    bool closed = fclose(piece->out) == 0;
    if (written && closed) return true;

    int cause = errno;
    if (truncate(piece->path, piece->offset) == 0) errno = cause;
    return pl_fail_to(error, "write", piece->path);
}

void pl_write_text(const void *text, FILE *out) {
    fputs(text, out);
}

bool pl_folder_sync(const pl_folder *folder, const char *name, pl_error *error) {
    const char *part = part_of(folder->path, name);
    int descriptor = open(part, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno == ENOENT || pl_fail_to(error, "write", part);
    /* Some file systems report a full disk only now. */
    bool ok = fsync(descriptor) == 0 || pl_fail_to(error, "write", part);
    close(descriptor);
    return ok;
}

static bool discard(const char *path, pl_error *error) {
    return unlink(path) == 0 || errno == ENOENT || pl_fail_to(error, "remove", path);
}

bool pl_folder_reopen(const pl_folder *folder, const char *name, uint64_t bytes, pl_error *error) {
    const char *part = part_of(folder->path, name), *whole = pl_path_in(folder->path, name);
    if (rename(whole, part) != 0 && errno != ENOENT) return pl_fail_to(error, "write", part);
    if (bytes == 0) return discard(part, error);
    return truncate(part, (off_t)bytes) == 0 || pl_fail_to(error, "write", part);
}

bool pl_folder_publish(const pl_folder *folder, const char *name, pl_error *error) {
    const char *part = part_of(folder->path, name), *whole = pl_path_in(folder->path, name);
    return pl_folder_sync(folder, name, error) &&
           (rename(part, whole) == 0 || errno == ENOENT || pl_fail_to(error, "write", whole));
}

bool pl_folder_save(const pl_folder *folder, const char *name, pl_file_writer *write_file,
                    const void *context, pl_error *error) {
    pl_piece piece;
    /* An earlier try may have been cut off. */
    if (!discard(part_of(folder->path, name), error) ||
        !pl_begin_piece(folder, name, &piece, error))
        return false;
    write_file(context, piece.out);
    return pl_end_piece(&piece, error) && pl_folder_publish(folder, name, error);
}

bool pl_folder_finish(const pl_folder *folder, pl_error *error) {
    return discard(pl_path_in(folder->path, MARKER), error);
}

void pl_folder_discard(const pl_folder *folder) {
    pl_texts files = pl_find_in_folder(folder->path, "*");
    for (size_t i = 0; i < files.count; i++) unlink(files.items[i]);
    rmdir(folder->path);
}
