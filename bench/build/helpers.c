#include "bench/build/helpers.h"

#include <inttypes.h>
#include <unistd.h>

#include "bench/build/cache.h"
#include "bench/system/child.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"

bool pl_compile_helper(pl_helper *helper, pl_way_to_compile way, pl_error *error) {
    if (helper->objects[way] || helper->failure) return true;
    pl_compilation build = {&helper->source, pl_unit_as_written(&helper->source),
                            .product = way == PL_AS_USUAL ? PL_OBJECT : PL_ALIGNED_OBJECT};
    if (pl_compile(&build, error))
        helper->objects[way] = build.path;
    else if (error->outcome == PL_BAD_INPUT && error->kind == PL_PLAIN_ERROR)
        helper->failure = error->message;
    return helper->objects[way] || helper->failure;
}

pl_helpers *pl_helpers_for_compiler(const pl_helpers *helpers, const char *compiler) {
    pl_helpers *others = pl_keep_zeros(1, sizeof *others);
    for (size_t i = 0; helpers && i < helpers->files.count; i++) {
        pl_helper helper = {.source = helpers->files.items[i].source};
        helper.source.compiler = compiler;
        pl_push(&others->files, helper);
    }
    return others;
}

/* How many folders lie between two files. */
static size_t distance(const char *a, const char *b) {
    size_t shared = 0, folders = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/') shared = i + 1;
    for (const char *at = a + shared; *at; at++)
        if (*at == '/') folders += PATH_MAX; /* any way down is nearer than one up */
    for (const char *at = b + shared; *at; at++)
        if (*at == '/') folders++;
    return folders;
}

static int nearest_first(const void *left, const void *right, void *file) {
    const pl_helper *a = *(const pl_helper *const *)left, *b = *(const pl_helper *const *)right;
    size_t first = distance(file, a->source.file), second = distance(file, b->source.file);
    return first != second ? (first > second) - (first < second) : (a > b) - (a < b);
}

/* Objects are named by their content, so their names tell an archive from any other. */
static const char *archive_of(const pl_texts *objects, pl_error *error) {
    const char *cache = pl_cache_folder(error);
    if (!cache) return NULL;
    uint64_t hash = 0;
    for (size_t i = 0; objects->items[i]; i++) hash = pl_hash_text(objects->items[i], hash);
    const char *path = pl_text("%s/%016" PRIx64 ".a", cache, hash);
    if (access(path, R_OK) == 0) return path;

    const char *draft = pl_text("%s.%d.draft", path, (int)getpid());
    pl_tool ar = {.words = pl_join_words(PL_WORDS("ar", "qcsD", draft), objects->items),
                  .package = "binutils",
                  .watched = true};
    bool ok = pl_run_tool(&ar, error) &&
              (ar.ending.wait_status == 0 ||
               pl_fail(error, PL_CANNOT_RUN, "ar %s", pl_describe_end(&ar))) &&
              (rename(draft, path) == 0 || pl_fail_to(error, "keep the build as", path));
    unlink(draft);
    return ok ? path : NULL;
}

/* Each variant may have a folder with its own util.c, and the linker takes the first that serves.
 */
bool pl_link_helpers(pl_compilation *build, pl_helpers *helpers, pl_way_to_compile way,
                     pl_error *error) {
    PL_ARRAY(const pl_helper *) usable = {0};
    for (size_t i = 0; helpers && i < helpers->files.count; i++) {
        pl_helper *helper = &helpers->files.items[i];
        if (!pl_compile_helper(helper, way, error)) return false;
        if (!helper->failure) pl_push(&usable, helper);
    }
    if (usable.count == 0) return true;
    qsort_r(usable.items, usable.count, sizeof(pl_helper *), nearest_first,
            (void *)build->source->file);

    pl_texts objects = {0};
    bool has_cpp = false;
    for (size_t i = 0; i < usable.count; i++) {
        pl_push(&objects, usable.items[i]->objects[way]);
        has_cpp |= usable.items[i]->source.language->is_cpp;
    }
    pl_push(&objects, NULL);
    const char *archive = archive_of(&objects, error);
    build->libraries = pl_join_words(PL_WORDS(archive, has_cpp ? "-lstdc++" : NULL), NULL);
    return archive;
}

void pl_explain_missing_helper(const pl_helpers *helpers, pl_error *error) {
    for (size_t i = 0; helpers && i < helpers->files.count; i++) {
        if (!helpers->files.items[i].failure) continue;
        pl_error_append(error, "; it may need another file, and %s",
                        helpers->files.items[i].failure);
        return;
    }
    pl_error_append(error, "; give the file that defines it as a --source too, or its library in "
                           "--cflags");
}
