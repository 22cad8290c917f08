#include "bench/runs/configuration.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/runs/rows.h"
#include "bench/system/text.h"

static uint64_t mix_checker(uint64_t hash, const pl_checker *checker) {
    return pl_hash_text(checker->command ? checker->command : "", hash + checker->method);
}

static uint64_t mix_workload(uint64_t hash, const pl_workload *w) {
    const pl_user_solver *reference =
        w->trusts_its_reference ? w->references.items->user_solver : NULL;
    hash = mix_checker(hash, &w->checker);
    return reference ? pl_hash_file(reference->file, hash) : hash;
}

/* Its code is known only once it has run. */
static uint64_t mix_program(uint64_t hash, const pl_program *p) {
    const char *const texts[] = {p->command,
                                 p->needs_shell ? *p->shell : NULL,
                                 p->setup,
                                 p->prepare,
                                 p->cleanup,
                                 p->ignore_failure ? "ignore" : NULL,
                                 p->figures ? p->figures->format : "none"};
    for (size_t i = 0; i < PL_LENGTH(texts); i++)
        hash = pl_hash_text(texts[i] ? texts[i] : "", hash);
    hash = mix_checker(hash, &p->checker);
    /* Where a checkout lies is chance. */
    const char *folder = p->build ? p->build->folder : "";
    /* So is the name in the cache of what the lab compiled. */
    if (p->compiled_by) hash = pl_hash_text(p->compiled_by, hash);
    for (const char *const *word = p->compiled_by ? p->words + 1 : p->words; word && *word; word++)
        hash = pl_hash_text(
            *word + (strncmp(*word, folder, strlen(folder)) == 0 ? strlen(folder) : 0), hash);
    if (p->build) hash = XXH3_64bits_withSeed(&p->build->hash, sizeof p->build->hash, hash);
    if (p->input && !p->setup && !p->prepare) hash = pl_hash_file(p->input, hash);
    return hash;
}

static uint64_t mix_case(uint64_t hash, const pl_case *c) {
    const pl_instances *in = c->instances;
    char figures[96];
    snprintf(figures, sizeof figures, "%u %.9g %zu %" PRIx64, in ? in->count : 0, c->budget_seconds,
             c->baseline, in && in->origin != PL_FROM_A_FAMILY ? in->pool.hash : 0);
    const char *const texts[] = {c->puzzle, c->family, c->size, c->params, c->seed, figures};
    for (size_t i = 0; i < PL_LENGTH(texts); i++) hash = pl_hash_text(texts[i], hash);
    if (in) hash = mix_workload(hash, in->pool.workload);
    for (const pl_variant *v = c->variants.items; v < c->variants.items + pl_row_count(c); v++) {
        hash = pl_hash_text(v->name, hash);
        /* The default, the best available, is each machine's own. */
        if (c->isa_was_named) hash = pl_hash_text(pl_variant_isa(v), hash);
        if (v->explained) hash = pl_hash_text("explained", hash);
        if (v->revision) hash = pl_hash_text(v->revision->name, hash);
        if (v->own) hash = mix_program(hash, v->own);
    }
    return hash;
}

static json_t *selection_of(const pl_plan *plan) {
    uint64_t hash = 0;
    for (size_t i = 0; i < plan->cases.count; i++) hash = mix_case(hash, &plan->cases.items[i]);
    for (size_t i = 0; i < plan->user_solvers.count; i++)
        hash = pl_hash_file(plan->user_solvers.items[i]->file, hash);
    json_t *programs = json_object();
    for (const pl_case *c = plan->cases.items; c < plan->cases.items + plan->cases.count; c++) {
        for (size_t i = 0; i < c->variants.count; i++) {
            const pl_program *p = c->variants.items[i].own;
            if (!p || !p->benchmark || p->build || json_object_get(programs, *p->words)) continue;
            json_object_set_new_nocheck(programs, *p->words, json_true());
            hash = pl_hash_file(*p->words, hash);
        }
    }
    json_decref(programs);
    return json_string(pl_name_hash(hash));
}

/* What decides which files the names in a command stand for. */
static json_t *search_paths_of(const pl_plan *plan) {
    bool has_programs = false;
    for (size_t i = 0; i < plan->cases.count; i++)
        has_programs |= plan->cases.items[i].variants.items->own != NULL;
    if (!has_programs) return NULL;
    const char *here = pl_real_path(".");
    uint64_t hash = pl_hash_text(here ? here : "", 0);
    for (char **variable = environ; *variable; variable++)
        if (fnmatch("@(*([A-Z_])PATH|LD_PRELOAD|PERL5LIB|RUBYLIB)=*", *variable, FNM_EXTMATCH) == 0)
            hash += pl_hash_text(*variable, 0);
    return json_string(pl_name_hash(hash));
}

/* A solution's library shows a change of its headers or its compiler too. */
static json_t *binary_of(const pl_plan *plan) {
    uint64_t hash = pl_hash_file("/proc/self/exe", 0);
    for (size_t i = 0; i < plan->user_solvers.count; i++)
        hash = pl_hash_file(plan->user_solvers.items[i]->library, hash);
    return json_string(pl_name_hash(hash));
}

static json_t *options_of(const pl_bindings *given) {
    json_t *options = json_object();
    for (size_t i = 0; i < given->count; i++)
        json_object_set_new(options, given->items[i].key, pl_json_text(given->items[i].value));
    return options;
}

json_t *pl_describe_configuration(const char *command, const pl_bindings *options,
                                  const pl_plan *plan) {
    return json_pack("{s:s, s:I, s:o, s:o, s:o, s:o*}", "command", command, "cases",
                     (json_int_t)plan->cases.count, "selection", selection_of(plan), "options",
                     options_of(options), "binary", binary_of(plan), "search_paths",
                     search_paths_of(plan));
}

static const char *or_default(const char *text) {
    return *text ? text : "the default";
}

static bool check_key(const json_t *settled, const json_t *other, const char *lead, const char *key,
                      pl_error *error) {
    const char *was = pl_text_in(settled, key), *is = pl_text_in(other, key);
    return strcmp(was, is) == 0 || pl_fail(error, PL_BAD_INPUT, "%s%s is %s, not %s", lead, key,
                                           or_default(is), or_default(was));
}

static bool check_build(const json_t *settled, const json_t *other, pl_error *error) {
    static const char *const keys[] = {"version", "commit", "compiler", "flags"};
    for (size_t i = 0; i < PL_LENGTH(keys); i++)
        if (!check_key(settled, other, "the build differs: ", keys[i], error)) return false;
    return true;
}

static bool check_options(const json_t *settled, const json_t *other, pl_error *error) {
    json_t *both[] = {json_object_get(settled, "options"), json_object_get(other, "options")},
           *value;
    const char *name;
    for (size_t i = 0; i < PL_LENGTH(both); i++) {
        json_object_foreach(both[i], name, value) {
            if (!check_key(both[0], both[1], "the options differ: --", name, error)) return false;
        }
    }
    return true;
}

static bool check_selection(const json_t *settled, const json_t *other, pl_error *error) {
    double had = pl_number_in(settled, "cases"), has = pl_number_in(other, "cases");
    if (had != has)
        return pl_fail(error, PL_BAD_INPUT, "the selection differs: it has %.0f case%s, not %.0f",
                       has, has == 1 ? "" : "s", had);
    return strcmp(pl_text_in(settled, "selection"), pl_text_in(other, "selection")) == 0 ||
           pl_fail(error, PL_BAD_INPUT,
                   "the selection differs: the cases, the variants, --budget, --explain or the "
                   "content of a file");
}

static bool commit_names_the_code(const json_t *meta) {
    const char *commit = pl_text_in(meta, "commit");
    return strcmp(commit, "unknown") != 0 && !strstr(commit, "-dirty");
}

bool pl_check_configuration(const json_t *settled, const json_t *other, pl_strictness strictness,
                            pl_error *error) {
    const json_t *old = json_object_get(settled, "terms"), *new = json_object_get(other, "terms");
    if (!old || !new)
        return pl_fail(error, PL_BAD_INPUT, "meta.json does not record the run's settings");
    if (strictness == PL_SAME_BINARY && check_selection(old, new, error) &&
        strcmp(pl_text_in(old, "search_paths"), pl_text_in(new, "search_paths")) != 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "the current folder, PATH or another such variable differs, so the commands "
                       "may run other programs");
    bool by_commit = strictness == PL_SAME_COMMIT && commit_names_the_code(settled);
    return check_build(settled, other, error) && check_key(old, new, "the ", "command", error) &&
           check_options(old, new, error) && check_selection(old, new, error) &&
           (by_commit || check_key(old, new, "the build differs: ", "binary", error));
}

bool pl_record_code(json_t *meta, const pl_measurement *m, struct timespec began) {
    bool added = false;
    for (size_t i = 0; i < m->c->variants.count; i++) {
        const pl_texts *files = &m->results[i].code_files;
        for (size_t j = 0; j < files->count; j++) {
            const char *path = files->items[j];
            if (json_object_get(json_object_get(meta, PL_CODE_KEY), path) ||
                access(path, R_OK) != 0 || pl_file_changed_since(path, began))
                continue;
            if (!json_object_get(meta, PL_CODE_KEY))
                json_object_set_new(meta, PL_CODE_KEY, json_object());
            json_t *hash = json_string(pl_name_hash(pl_hash_file(path, 0)));
            added |= json_object_set_new(json_object_get(meta, PL_CODE_KEY), path, hash) == 0;
        }
    }
    return added;
}

/* One that is gone cannot be run, and another machine has its libraries elsewhere. */
bool pl_check_code(const json_t *meta, pl_error *error) {
    json_t *code = json_object_get(meta, PL_CODE_KEY), *hash;
    const char *path;
    json_object_foreach(code, path, hash) {
        const char *now = pl_name_hash(pl_hash_file(path, 0));
        if (access(path, R_OK) == 0 && !pl_same_text(json_string_value(hash), now))
            return pl_fail(error, PL_BAD_INPUT, "the code differs: %s has changed", path);
    }
    return true;
}
