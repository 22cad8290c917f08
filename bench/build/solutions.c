/* Files and folders of solutions: lists them, builds them side by side, and names them. */
#include <fts.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/build/user_solver.h"
#include "bench/options/grid.h"
#include "bench/system/child.h"

enum { MOST_FILES = 5000, MOST_COMPILERS = 16 };

typedef struct {
    pl_user_solver own;
    const char *suffix; /* of its names: its compiler and the values of --vary */
    const pl_word *word;
} task;

typedef struct {
    const pl_solutions_request *request;
    pl_grid varied;
    const char *cflags;
    PL_ARRAY(task) tasks;
    atomic_size_t *next; /* the task for a helper to take */
} batch;

static bool add_for_compiler(batch *b, task t, const char *compiler_name, pl_error *error) {
    for (const pl_point *point = b->varied.points; point < b->varied.points + b->varied.count;
         point++) {
        const char *choices = pl_join(compiler_name, ";", point->text);
        t.suffix = *choices ? pl_text("[%s]", choices) : "";
        t.own.cflags = pl_fill_command(b->cflags, &point->bindings, error);
        if (!t.own.cflags || !pl_check_keys_used(point, "--cflags", error)) return false;
        pl_push(&b->tasks, t);
    }
    return true;
}

/* `name` is the path from its folder. */
static bool add_file(batch *b, const pl_word *word, const char *file, const char *name,
                     bool in_folder, pl_error *error) {
    pl_function_workload *function = b->request->function;
    if (b->tasks.count > MOST_FILES)
        return pl_fail(error, PL_BAD_INPUT, "there may be at most %d solutions", MOST_FILES);
    const char *dot = strrchr(name, '.');
    bool has_ending = dot && dot > name && !strchr(dot, '/');
    task t = {{.name = pl_text("%.*s", has_ending ? (int)(dot - name) : INT_MAX, name),
               .workload = function ? &function->workload : NULL,
               .signature = function ? &function->problem.signature : NULL,
               .checkout = b->request->checkout,
               .version = b->request->version,
               .was_named = !in_folder,
               .file = file,
               .function = "",
               .library = file,
               .sanitizer = "",
               .build = ""},
              .word = word};
    const pl_words *compilers = b->request->compilers;
    const pl_language *language = pl_language_of(file);
    if (compilers->count == 0 || (language && language->adapter))
        return add_for_compiler(b, t, "", error);
    for (size_t i = 0; i < compilers->count; i++) {
        t.own.compiler = compilers->items[i].text;
        if (!add_for_compiler(b, t, compilers->count > 1 ? t.own.compiler : "", error))
            return false;
    }
    return true;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_named_in(const char *text, const char *name) {
    for (const char *at = text; at && (at = strstr(at, name)); at++)
        if ((at == text || strchr(" /'\"", at[-1])) && strchr(" '\";", at[strlen(name)]))
            return true;
    return false;
}

static bool add_source(batch *b, const pl_word *word, pl_error *error) {
    struct stat status;
    const char *folder = pl_build_folder(b->request->checkout);
    const char *given = folder ? pl_join(folder, "/", word->text) : word->text,
               *slash = strrchr(given, '/');
    if (stat(given, &status) != 0 || !S_ISDIR(status.st_mode))
        return add_file(b, word, given, slash ? slash + 1 : given, false, error);
    size_t before = b->tasks.count;
    bool ok = true;
    FTS *walk = fts_open((char *[]){(char *)given, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    for (FTSENT *found; ok && walk && (found = fts_read(walk));) {
        if (found->fts_level > 0 && *found->fts_name == '.') {
            fts_set(walk, found, FTS_SKIP);
        } else if (found->fts_info == FTS_DNR) {
            ok = pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", found->fts_path,
                         strerror(found->fts_errno));
        } else if (found->fts_info == FTS_F && pl_language_of(found->fts_name) &&
                   !is_named_in(b->request->others, found->fts_name)) {
            const char *path = pl_text("%s", found->fts_path),
                       *name = found->fts_path + strlen(given);
            ok = add_file(b, word, path, name + strspn(name, "/"), true, error);
        }
    }
    if (walk) fts_close(walk);
    return ok && (b->tasks.count > before ||
                  pl_fail(error, PL_BAD_INPUT, "%s holds no C, C++ or Python file", given));
}

/* A helper only fills the cache. What fails is built again afterwards, for its message. */
static void help(void *context) {
    const batch *b = context;
    pl_user_solvers unused = {0};
    pl_error unreported;
    for (size_t i; (i = atomic_fetch_add(b->next, 1)) < b->tasks.count;) {
        const pl_language *language = pl_language_of(b->tasks.items[i].own.file);
        if (language && language->build)
            pl_add_solutions_in(&unused, b->tasks.items[i].own, b->request, NULL, &unreported);
    }
    _exit(0);
}

static bool build_ahead(batch *b, pl_error *error) {
    cpu_set_t cpus;
    size_t count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    if (count > MOST_COMPILERS) count = MOST_COMPILERS;
    if (count < 2 || b->tasks.count < 2) return true;
    b->next =
        mmap(NULL, sizeof *b->next, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (b->next == MAP_FAILED) return pl_fail_memory(error);
    pl_tool helpers[MOST_COMPILERS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        helpers[i] = (pl_tool){.err = STDERR_FILENO, .enter = help, .context = b};
        ok = pl_start_tool(&helpers[i], error);
    }
    for (size_t i = 0; i < count; i++) {
        ok = ok && pl_await_tool(&helpers[i], error);
        pl_stop_tool(&helpers[i]);
    }
    munmap(b->next, sizeof *b->next);
    return ok;
}

static bool run_task(pl_user_solvers *solvers, const task *t, const pl_solutions_request *request,
                     pl_error *error) {
    pl_scratch messages = {0};
    size_t first = solvers->count;
    bool ok = pl_scratch_open(&messages, error) &&
              pl_add_solutions_in(solvers, t->own, request, &messages, error);
    bool lacks_tool = !ok && error->kind == PL_NOT_INSTALLED;
    bool is_broken = !ok && error->outcome == PL_BAD_INPUT && error->kind != PL_WRONG_CODE;
    if (lacks_tool || (is_broken && !t->own.was_named)) {
        pl_user_solver failed = t->own;
        failed.failure = pl_text("%s", error->message);
        failed.skipped = lacks_tool;
        solvers->count = first;
        pl_push(solvers, failed);
        ok = true;
    }
    if (!ok && messages.stream) pl_scratch_show(&messages, 60, stderr);
    pl_scratch_close(&messages);
    for (size_t i = first; i < solvers->count; i++)
        solvers->items[i].name = pl_join(solvers->items[i].name, "", t->suffix);
    return ok || pl_fail_word(error, t->word);
}

/* One that failed is taken to be of the puzzle of the first that did not. */
static bool check_any_built(pl_user_solver *first, pl_user_solver *end, pl_error *error) {
    const pl_user_solver *built = first;
    while (built < end && built->failure) built++;
    if (built == end)
        return first == end ||
               pl_fail(error, first->skipped ? PL_CANNOT_RUN : PL_BAD_INPUT, "%s", first->failure);
    for (pl_user_solver *solver = first; solver < end; solver++) {
        if (!solver->failure) continue;
        solver->workload = built->workload;
        solver->signature = built->signature;
    }
    return true;
}

bool pl_add_solutions(pl_user_solvers *solvers, const pl_solutions_request *request,
                      pl_error *error) {
    batch b = {request, .cflags = ""};
    if (request->sources->count == 0 && request->cflags->count + request->compilers->count > 0)
        return pl_fail(error, PL_BAD_INPUT, "--%s is for compiling a --source, and there is none",
                       request->cflags->count > 0 ? "cflags" : "compiler");
    if (request->cflags->count == 0 && request->varied->count > 0)
        return pl_fail(error, PL_BAD_INPUT, "--vary needs --command, --gbench or --cflags");
    for (size_t i = 0; i < request->cflags->count; i++)
        b.cflags = pl_join(b.cflags, " ", request->cflags->items[i].text);
    size_t first = solvers->count;
    if (!pl_grid_of(request->varied, &b.varied, error)) return false;
    for (size_t i = 0; i < request->sources->count; i++) {
        const pl_word *source = &request->sources->items[i];
        if (!add_source(&b, source, error)) return pl_fail_word(error, source);
    }
    if (!build_ahead(&b, error)) return false;
    for (size_t i = 0; i < b.tasks.count; i++)
        if (!run_task(solvers, &b.tasks.items[i], request, error)) return false;
    return solvers->count == first ||
           check_any_built(solvers->items + first, solvers->items + solvers->count, error);
}
