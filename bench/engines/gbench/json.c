#include "bench/engines/gbench/json.h"

#include <math.h>

#include "bench/system/text.h"
#include "generators/support/array.h"

/* Put before each key that follows "time_unit" in an entry. Those are its counters, and one may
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

/* From 1.9.0 the library no longer divides real time by the number of threads. */
static bool divides_by_threads(const json_t *root) {
    const char *version = pl_text_in(json_object_get(root, "context"), "library_version");
    char *end;
    long major = strtol(version + (*version == 'v'), &end, 10);
    return major < 1 || (major == 1 && strtol(end + (*end == '.'), NULL, 10) < 9);
}

/* A benchmark that repeats itself has a mean, which comes after its runs and stands for them all.
 */
static void take_run(json_t *run, bool divided, pl_gbench_entry *entry) {
    bool aggregate = strcmp(pl_text_in(run, "run_type"), "aggregate") == 0;
    if (json_is_true(json_object_get(run, "error_occurred"))) {
        snprintf(entry->failure, sizeof entry->failure, "%s", pl_text_in(run, "error_message"));
        if (!*entry->failure) snprintf(entry->failure, sizeof entry->failure, "it gave no cause");
    } else if (json_is_true(json_object_get(run, "skipped"))) {
        snprintf(entry->skip, sizeof entry->skip, "'%s'", pl_text_in(run, "skip_message"));
    } else if (!aggregate || strcmp(pl_text_in(run, "aggregate_name"), "mean") == 0) {
        entry->real_ns =
            in_ns(run, "real_time") / (divided ? 1 : fmax(1, pl_number_in(run, "threads")));
        entry->cpu_ns = in_ns(run, "cpu_time");
        if (!aggregate) entry->iterations = pl_number_in(run, "iterations");
        const char *key;
        json_t *value;
        json_object_foreach(run, key, value) if (*key == *COUNTER && json_is_number(value))
            json_object_set(entry->counters, key + 1, value);
    }
}

static json_t *parse(FILE *file, pl_gbench_entry *entry, pl_error *error) {
    PL_ARRAY(char) raw = {0};
    char *mended = NULL;
    size_t length, most = (size_t)PL_MOST_GBENCH_JSON_MIB << 20;
    bool ok = true;
    for (int byte; ok && raw.count < most && (byte = getc(file)) != EOF;)
        ok = pl_append(&raw, (char)byte, error);
    FILE *out = ok && pl_append(&raw, '\0', error) ? open_memstream(&mended, &length) : NULL;
    if (out) mend(raw.items, out);
    json_error_t fault = {.text = "out of memory"};
    json_t *root =
        out && fclose(out) == 0 ? json_loads(mended, JSON_DECODE_INT_AS_REAL, &fault) : NULL;
    if (raw.count == 1)
        snprintf(entry->failure, sizeof entry->failure,
                 "it wrote nothing to --benchmark_out; does its main() set that flag itself?");
    else if (raw.count > most)
        snprintf(entry->failure, sizeof entry->failure, "its JSON is over %d MiB",
                 PL_MOST_GBENCH_JSON_MIB);
    else if (!root)
        snprintf(entry->failure, sizeof entry->failure, "its JSON cannot be read: line %d: %s",
                 fault.line, fault.text);
    free(raw.items);
    free(mended);
    return root;
}

bool pl_read_gbench_json(FILE *file, size_t namesakes, pl_gbench_entry *entry, pl_error *error) {
    *entry = (pl_gbench_entry){NAN, NAN, 1, .counters = json_object()};
    json_t *root = parse(file, entry, error);
    const json_t *runs = json_object_get(root, "benchmarks");
    for (size_t i = 0, passed = 0; i < json_array_size(runs); i++) {
        passed += i > 0 && !same_benchmark(json_array_get(runs, i - 1), json_array_get(runs, i));
        if (passed == namesakes) take_run(json_array_get(runs, i), divides_by_threads(root), entry);
    }
    if (!*entry->failure && !*entry->skip && !(entry->real_ns >= 0 && entry->cpu_ns >= 0))
        snprintf(entry->failure, sizeof entry->failure, "its JSON has no time for this benchmark");
    json_decref(root);
    return entry->counters || pl_fail_memory(error);
}
