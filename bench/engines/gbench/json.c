#include "bench/engines/gbench/json.h"

#include <fnmatch.h>
#include <math.h>

#include "bench/system/json_file.h"
#include "bench/system/text.h"
#include "support/array.h"

/* Put before each key that follows "time_unit" in a result. Those are its counters, and one may
 * have the name of a key before it. */
#define COUNTER "+"

static const char LAST_OWN_KEY[] = "\"time_unit\":";

/* JSON has no NaN or Infinity, yet a counter is written as one. Nor need a name be UTF-8. */
static void mend(char *json, FILE *out) {
    static const char *const unheard_of[] = {"NaN", "-NaN", "Infinity", "-Infinity"};
    pl_mend_utf8(json);
    bool quoted = false, in_counters = false, key_is_next = false;
    for (const char *at = json; *at; at++) {
        size_t odd = 0;
        for (size_t i = 0; !quoted && i < PL_LENGTH(unheard_of); i++)
            if (strncmp(at, unheard_of[i], strlen(unheard_of[i])) == 0) odd = strlen(unheard_of[i]);
        if (odd) {
            fputs("null", out);
            at += odd - 1;
            continue;
        }
        fputc(quoted && (unsigned char)*at < ' ' ? ' ' : *at, out);
        if (quoted && *at == '\\' && at[1]) {
            fputc(*++at, out);
        } else if (*at == '"') {
            if (!quoted && in_counters && key_is_next) fputs(COUNTER, out);
            in_counters |= !quoted && strncmp(at, LAST_OWN_KEY, strlen(LAST_OWN_KEY)) == 0;
            key_is_next = false;
            quoted = !quoted;
        } else if (!quoted) {
            key_is_next |= *at == ',';
            in_counters &= *at != '}';
        }
    }
}

static double in_ns(const json_t *run, const char *key) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    for (size_t i = 0; i < PL_LENGTH(units); i++)
        if (strcmp(pl_text_in(run, "time_unit"), units[i]) == 0)
            return pl_number_in(run, key) * pow(1000, (double)i);
    return NAN;
}

static bool same_benchmark(const json_t *a, const json_t *b) {
    return pl_number_in(a, "family_index") == pl_number_in(b, "family_index") &&
           pl_number_in(a, "per_family_instance_index") ==
               pl_number_in(b, "per_family_instance_index");
}

/* A copy within another project may give that project's version, so only the few releases that both
 * divide and give their version are taken at their word. */
static bool is_before_1_9(const json_t *root) {
    const char *version = pl_text_in(json_object_get(root, "context"), "library_version");
    return !*version || fnmatch("?(v)1.8.[345]?(-*)", version, FNM_EXTMATCH) == 0;
}

/* Summed over the same threads, CPU time could not be the larger. */
static bool was_divided(const json_t *run) {
    bool has_one_time = strcmp(pl_text_in(run, "run_type"), "aggregate") != 0 ||
                        strcmp(pl_text_in(run, "aggregate_name"), "mean") == 0;
    return has_one_time && pl_number_in(run, "threads") > 1 &&
           !strstr(pl_text_in(run, "name"), "/process_time") &&
           !strstr(pl_text_in(run, "name"), "/manual_time") &&
           in_ns(run, "cpu_time") > 1.1 * in_ns(run, "real_time");
}

bool pl_gbench_divides_by_threads(const json_t *root) {
    const json_t *runs = json_object_get(root, "benchmarks");
    for (size_t i = 0; i < json_array_size(runs); i++)
        if (was_divided(json_array_get(runs, i))) return true;
    return is_before_1_9(root);
}

double pl_gbench_real_ns(const json_t *run, bool divided_already) {
    return in_ns(run, "real_time") / (divided_already ? 1 : fmax(1, pl_number_in(run, "threads")));
}

void pl_gbench_add_counters(json_t *run, json_t *counters) {
    const char *key;
    json_t *value;
    json_object_foreach(run, key, value) if (*key == *COUNTER && json_is_number(value))
        json_object_set(counters, key + 1, value);
}

/* The library writes it after the counters, and a program that sorts the keys before them. */
const char *pl_gbench_label(const json_t *run) {
    return pl_join(pl_kept_text_in(run, COUNTER "label"), "", pl_kept_text_in(run, "label"));
}

/* A benchmark that repeats itself has a mean, which comes after its runs and stands for them all.
 */
static void take_run(json_t *run, bool divided, pl_gbench_result *reported) {
    bool aggregate = strcmp(pl_text_in(run, "run_type"), "aggregate") == 0;
    if (json_is_true(json_object_get(run, "error_occurred"))) {
        reported->failure = pl_text("%s", pl_text_in(run, "error_message"));
        if (!*reported->failure) reported->failure = "it gave no cause";
    } else if (json_is_true(json_object_get(run, "skipped"))) {
        reported->skip = pl_text("'%s'", pl_text_in(run, "skip_message"));
    } else if (!aggregate || strcmp(pl_text_in(run, "aggregate_name"), "mean") == 0) {
        reported->real_ns = pl_gbench_real_ns(run, divided);
        reported->cpu_ns = in_ns(run, "cpu_time");
        reported->threads = fmax(1, pl_number_in(run, "threads"));
        reported->has_only_aggregates = aggregate && isnan(reported->iterations);
        reported->has_memory_manager |= json_object_get(run, COUNTER "allocs_per_iter") != NULL;
        if (!aggregate) reported->iterations = pl_number_in(run, "iterations");
        pl_gbench_add_counters(run, reported->counters);
        reported->label = pl_gbench_label(run);
    }
}

/* Another program may have saved the file again, with its keys in another order. */
static void restore_own_keys(json_t *run) {
    static const char *const marked[] = {
        COUNTER "name",           COUNTER "run_name",     COUNTER "run_type",
        COUNTER "aggregate_name", COUNTER "iterations",   COUNTER "repetitions",
        COUNTER "threads",        COUNTER "real_time",    COUNTER "cpu_time",
        COUNTER "error_occurred", COUNTER "error_message"};
    for (size_t i = 0; i < PL_LENGTH(marked); i++)
        if (!json_object_get(run, marked[i] + 1) &&
            json_object_set(run, marked[i] + 1, json_object_get(run, marked[i])) == 0)
            json_object_del(run, marked[i]);
}

static json_t *parse(char *raw, json_error_t *fault) {
    pl_scope scope = pl_open_scope();
    pl_text_stream mended;
    mend(raw, pl_open_text(&mended));
    json_t *root = json_loads(pl_close_text(&mended), JSON_DECODE_INT_AS_REAL, fault);
    pl_close_scope(scope, NULL);
    const json_t *runs = json_object_get(root, "benchmarks");
    for (size_t i = 0; i < json_array_size(runs); i++) restore_own_keys(json_array_get(runs, i));
    return root;
}

json_t *pl_parse_benchmark_json(const char *path, char *text, pl_error *error) {
    json_error_t fault;
    json_t *root = parse(text, &fault);
    if (!root) pl_error_set(error, PL_BAD_INPUT, "%s:%d: %s", path, fault.line, fault.text);
    return root;
}

/* The path is a scratch file's, which would tell the user nothing. */
static json_t *read_report(const char *path, const char **failure) {
    pl_error unreported;
    json_error_t fault;
    char *raw = pl_read_json_text(path, &unreported);
    json_t *root = raw ? parse(raw, &fault) : NULL;
    if (!raw)
        *failure = "its JSON cannot be read: it is too large, or is not text";
    else if (!*raw)
        *failure = "it wrote nothing to --benchmark_out; does its main() set that flag itself?";
    else if (!root)
        *failure = pl_text("its JSON cannot be read: line %d: %s", fault.line, fault.text);
    free(raw);
    return root;
}

pl_gbench_result pl_read_gbench_json(const char *path, size_t namesakes, bool *divides_by_threads) {
    pl_gbench_result reported = {NAN,         NAN,           NAN,       .counters = json_object(),
                                 .label = "", .failure = "", .skip = ""};
    json_t *root = read_report(path, &reported.failure);
    *divides_by_threads |= root && pl_gbench_divides_by_threads(root);
    const json_t *runs = json_object_get(root, "benchmarks");
    for (size_t i = 0, passed = 0; i < json_array_size(runs); i++) {
        passed += i > 0 && !same_benchmark(json_array_get(runs, i - 1), json_array_get(runs, i));
        if (passed == namesakes) take_run(json_array_get(runs, i), *divides_by_threads, &reported);
    }
    bool timed = reported.real_ns >= 0 && reported.cpu_ns >= 0;
    if (!timed && !*reported.failure && !*reported.skip)
        reported.failure = "its JSON has no time for this benchmark";
    json_decref(root);
    return reported;
}
