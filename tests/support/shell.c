#include "tests/support/shell.h"

#include <csv.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[256];
static PL_ARRAY(char *) texts;

static const char *keep(char *text) {
    pl_error error;
    require(text && pl_append(&texts, text, &error), "out of memory");
    return text;
}

int enter_scratch(void **state) {
    (void)state;
    snprintf(scratch, sizeof scratch, "%s/puzzlelab-test-XXXXXX", P_tmpdir);
    return !mkdtemp(scratch) || chdir(scratch) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    while (texts.count > 0) free(texts.items[--texts.count]);
    return chdir("/") != 0 || nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
}

const char *file_text(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) return "";
    char *text = NULL;
    size_t room = 0;
    ssize_t length = getdelim(&text, &room, '\0', file);
    fclose(file);
    if (length > 0) return keep(text);
    free(text);
    return "";
}

pid_t start_shell(const char *command) {
    int out = open(".out", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    int err = open(".err", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    pid_t shell = fork();
    require(shell >= 0, "cannot fork");
    if (shell == 0) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        execlp("bash", "bash", "-o", "pipefail", "-c",
               "export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test; "
               "export XDG_CACHE_HOME=$PWD/.cache; unset CC CXX GITHUB_STEP_SUMMARY; "
               "PATH=$1:$PATH; eval \"$2\"",
               "test", PL_PROGRAM_FOLDER, command, (char *)NULL);
        _exit(127);
    }
    close(out);
    close(err);
    return shell;
}

outcome finish_shell(pid_t shell) {
    int status;
    assert_int_equal(waitpid(shell, &status, 0), shell);
    return (outcome){WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                     file_text(".out"), file_text(".err")};
}

outcome expect(int status, const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    outcome got = finish_shell(start_shell(command));
    require(got.status == status, "%s\nended with %d, not %d\n%.600s\n%.2000s", command, got.status,
            status, got.out, got.err);
    return got;
}

void copy_inputs(const char *patterns) {
    expect(0, "cd '%s/inputs' && cp -Rf %s '%s'", PL_TESTS_FOLDER, patterns, scratch);
}

enum { MOST_COLUMNS = 64 };

typedef struct {
    const char *names;
    const char *header[MOST_COLUMNS], *row[MOST_COLUMNS];
    size_t width, cells;
    FILE *out;
} picker;

static void on_cell(void *text, size_t length, void *context) {
    picker *p = context;
    require(p->cells < MOST_COLUMNS, "too many columns");
    (p->width ? p->row : p->header)[p->cells++] = keep(strndup(length ? text : "", length));
}

static void on_row(int end, void *context) {
    (void)end;
    picker *p = context;
    require(p->width == 0 || p->cells == p->width, "a row has %zu cells, the header %zu", p->cells,
            p->width);
    for (const char *name = p->names; p->width && *name;) {
        size_t length = strcspn(name, " "), i = 0;
        while (i < p->width && (strncmp(p->header[i], name, length) != 0 || p->header[i][length]))
            i++;
        require(i < p->width, "no column %.*s", (int)length, name);
        fprintf(p->out, "%s%c", p->row[i], name[length] ? ' ' : ';');
        name += length + (name[length] != '\0');
    }
    p->width = p->cells;
    p->cells = 0;
}

const char *columns(const char *csv, const char *names) {
    char *text;
    size_t length;
    picker p = {.names = names, .out = open_memstream(&text, &length)};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    assert_int_equal(csv_parse(&parser, csv, strlen(csv), on_cell, on_row, &p), strlen(csv));
    assert_int_equal(csv_fini(&parser, on_cell, on_row, &p), 0);
    csv_free(&parser);
    fclose(p.out);
    return keep(text);
}
