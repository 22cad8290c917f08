/* Files and folders of solutions: lists them, builds them side by side, and names them. */
#include <fts.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/build/helpers.h"
#include "bench/build/user_solver.h"
#include "bench/options/grid.h"
#include "bench/system/child.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"

enum { MOST_FILES = 5000, MOST_COMPILERS = 16 };

typedef struct {
    pl_user_solver own;
    const char *suffix; /* of its names: its compiler and the values of --vary */
    const pl_word *word;
    bool is_no_solution;
} task;

typedef struct batch {
    const pl_solutions_request *request;
    pl_grid varied;
    const char *cflags;
    PL_ARRAY(task) tasks;
    size_t foreign_files; /* in languages that the lab cannot run */

    /* For the processes that work ahead: what to do for a task, and the next to take. */
    void (*work)(const struct batch *b, task *t);
    atomic_size_t *next;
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

static bool is_in_another_language(const char *name) {
    static const char endings[] =
        " .cs .dart .ex .f90 .go .hs .java .jl .js .kt .lua .ml .php .pl .rb "
        ".rkt .rs .scala .swift .ts .zig ";
    const char *dot = strrchr(name, '.');
    return dot && strstr(endings, pl_text(" %s ", dot));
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
        } else if (found->fts_info == FTS_F) {
            b->foreign_files += is_in_another_language(found->fts_name);
        }
    }
    if (walk) fts_close(walk);
    return ok && (b->tasks.count > before ||
                  pl_fail(error, PL_BAD_INPUT, "%s holds no C, C++ or Python file", given));
}

static void work_as_child(void *context) {
    const batch *b = context;
    for (size_t i; (i = atomic_fetch_add(b->next, 1)) < b->tasks.count;) {
        const pl_language *language = pl_language_of(b->tasks.items[i].own.file);
        if (language && language->build) b->work(b, &b->tasks.items[i]);
    }
    _exit(0);
}

/* This only fills the cache. What fails is built again afterwards, for its message. */
static bool work_ahead(batch *b, void (*work)(const batch *b, task *t), pl_error *error) {
    b->work = work;
    cpu_set_t cpus;
    size_t count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    if (count > MOST_COMPILERS) count = MOST_COMPILERS;
    if (count < 2 || b->tasks.count < 2) return true;
    b->next =
        mmap(NULL, sizeof *b->next, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (b->next == MAP_FAILED) return pl_fail_memory(error);
    pl_tool children[MOST_COMPILERS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        children[i] = (pl_tool){.err = STDERR_FILENO, .enter = work_as_child, .context = b};
        ok = pl_start_tool(&children[i], error);
    }
    for (size_t i = 0; i < count; i++) {
        ok = ok && pl_await_tool(&children[i], error);
        pl_stop_tool(&children[i]);
    }
    munmap(b->next, sizeof *b->next);
    return ok;
}

/* The same for all tasks with one compiler and one set of flags. */
static pl_helpers *helpers_for(const batch *b, const task *t) {
    for (const task *other = b->tasks.items; other < t; other++)
        if (other->own.helpers && pl_same_text(other->own.compiler, t->own.compiler) &&
            strcmp(other->own.cflags, t->own.cflags) == 0)
            return other->own.helpers;
    pl_helpers *helpers = pl_keep_zeros(1, sizeof *helpers);
    const pl_helpers *borrowed = b->request->helpers;
    for (size_t i = 0; borrowed && i < borrowed->files.count; i++) {
        pl_helper helper = {.source = borrowed->files.items[i].source};
        helper.source.cflags = t->own.cflags;
        helper.source.compiler = t->own.compiler;
        helper.source.sanitize = b->request->sanitize;
        pl_push(&helpers->files, helper);
    }
    return helpers;
}

/* A file that lacks one of the functions may help another file's. One that cannot be read, or whose
 * fault may hide its definition, is left to fail as a solution. */
static void sort_file(const batch *b, task *t) {
    pl_helper helper = {0};
    size_t defined;
    bool may_hide_one;
    pl_error unreported;
    if (!pl_read_source(&t->own, b->request, &helper.source, &unreported) ||
        !pl_count_functions_in(&helper.source, b->request, &defined, &may_hide_one, &unreported) ||
        !b->request->function->problem.functions[defined])
        return;
    if (helper.source.language->adapter) {
        t->is_no_solution = defined == 0 && !t->own.was_named;
    } else if (pl_compile_helper(&helper, PL_AS_USUAL, &unreported)) {
        t->is_no_solution = defined == 0 && !(helper.failure && may_hide_one);
        pl_push(&t->own.helpers->files, helper);
    }
}

static bool find_helpers(batch *b, pl_error *error) {
    for (task *t = b->tasks.items; t < b->tasks.items + b->tasks.count; t++)
        t->own.helpers = helpers_for(b, t);
    bool has_one_file =
        strcmp(b->tasks.items->own.file, b->tasks.items[b->tasks.count - 1].own.file) == 0;
    if (has_one_file) return true;
    if (!work_ahead(b, sort_file, error)) return false;
    pl_texts others = {0};
    size_t solutions = 0;
    for (task *t = b->tasks.items; t < b->tasks.items + b->tasks.count; t++) {
        sort_file(b, t);
        solutions += !t->is_no_solution;
        if (t->is_no_solution && !pl_texts_have(&others, t->own.file))
            pl_push(&others, t->own.file);
    }
    const char *function = *b->request->function->problem.functions;
    if (solutions == 0)
        return pl_fail_at(error, b->tasks.items->own.file, 1,
                          "neither this nor another source defines %s", function);
    if (others.count > 0)
        pl_remark("puzzlelab: note: %s is not defined in %s%s, which %s used only where needed",
                  function, *others.items,
                  others.count > 1 ? pl_text(" or %zu more", others.count - 1) : "",
                  others.count > 1 ? "are" : "is");
    return true;
}

static void build_quietly(const batch *b, task *t) {
    pl_user_solvers unused = {0};
    pl_error unreported;
    if (!t->is_no_solution) pl_add_solutions_in(&unused, t->own, b->request, NULL, &unreported);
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
    batch b = {request, .cflags = pl_joined_text(request->cflags)};
    if (request->sources->count == 0 && request->cflags->count + request->compilers->count > 0)
        return pl_fail(error, PL_BAD_INPUT, "--%s is for compiling a --source, and there is none",
                       request->cflags->count > 0 ? "cflags" : "compiler");
    if (request->cflags->count == 0 && request->varied->count > 0)
        return pl_fail(error, PL_BAD_INPUT, "--vary needs --command, --gbench or --cflags");
    size_t first = solvers->count;
    if (!pl_grid_of(request->varied, &b.varied, error)) return false;
    for (size_t i = 0; i < request->sources->count; i++) {
        const pl_word *source = &request->sources->items[i];
        if (!add_source(&b, source, error)) return pl_fail_word(error, source);
    }
    if (b.foreign_files > 0)
        pl_remark("puzzlelab: note: %zu %s left out, since the lab runs only C, C++ and Python",
                  b.foreign_files,
                  b.foreign_files > 1 ? "files in other languages are"
                                      : "file in another language is");
    if (request->function && b.tasks.count > 0 && !find_helpers(&b, error)) return false;
    if (!work_ahead(&b, build_quietly, error)) return false;
    for (size_t i = 0; i < b.tasks.count; i++) {
        const task *t = &b.tasks.items[i];
        if (!t->is_no_solution && !run_task(solvers, t, request, error)) return false;
    }
    return solvers->count == first ||
           check_any_built(solvers->items + first, solvers->items + solvers->count, error);
}
