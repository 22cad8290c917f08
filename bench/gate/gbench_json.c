#include "bench/gate/gbench_json.h"

#include <math.h>

#include "bench/runs/load.h"
#include "bench/system/text.h"

typedef PL_ARRAY(char) text;

/* JSON has no NaN or Infinity, yet a counter is written as one. Nor need a name be UTF-8. */
static void mend(char *json) {
    static const char *const unheard_of[] = {"NaN", "Infinity"};
    pl_mend_utf8(json);
    bool quoted = false;
    for (char *at = json; *at; at++) {
        if (quoted && (unsigned char)*at < ' ') *at = ' ';
        if (*at == '"') quoted = !quoted;
        if (*at == '\\' && at[1]) at++;
        for (size_t i = 0; !quoted && i < PL_LENGTH(unheard_of); i++) {
            if (strncmp(at, unheard_of[i], strlen(unheard_of[i])) != 0) continue;
            memset(at, ' ', strlen(unheard_of[i]));
            *at = '0';
        }
    }
}

static double in_ns(const json_t *entry, const char *key) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    for (size_t i = 0; i < PL_LENGTH(units); i++)
        if (strcmp(pl_text_in(entry, "time_unit"), units[i]) == 0)
            return pl_number_in(entry, key) * pow(1000, (double)i);
    return NAN;
}

static bool same_benchmark(const json_t *a, const json_t *b) {
    return pl_number_in(a, "family_index") == pl_number_in(b, "family_index") &&
           pl_number_in(a, "per_family_instance_index") ==
               pl_number_in(b, "per_family_instance_index");
}

/* A benchmark that repeats itself has a median, which comes last and stands for them all. */
static void take_entry(const json_t *entry, pl_gbench_result *result) {
    if (json_is_true(json_object_get(entry, "error_occurred"))) {
        snprintf(result->failure, sizeof result->failure, "error: %s",
                 pl_text_in(entry, "error_message"));
    } else if (json_is_true(json_object_get(entry, "skipped"))) {
        snprintf(result->skip, sizeof result->skip, "'%s'", pl_text_in(entry, "skip_message"));
    } else if (strcmp(pl_text_in(entry, "run_type"), "aggregate") != 0 ||
               strcmp(pl_text_in(entry, "aggregate_name"), "median") == 0) {
        result->real_ns = in_ns(entry, "real_time");
        result->cpu_ns = in_ns(entry, "cpu_time");
    }
}

bool pl_read_gbench_json(FILE *file, size_t namesakes, pl_gbench_result *result, pl_error *error) {
    text json = {0};
    bool ok = true;
    for (int byte; ok && (byte = getc(file)) != EOF;) ok = pl_append(&json, (char)byte, error);
    ok = ok && pl_append(&json, '\0', error);
    if (ok) mend(json.items);
    json_t *root = ok ? json_loads(json.items, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    const json_t *entries = json_object_get(root, "benchmarks");
    result->real_ns = result->cpu_ns = NAN;
    for (size_t i = 0, passed = 0; i < json_array_size(entries); i++) {
        passed +=
            i > 0 && !same_benchmark(json_array_get(entries, i - 1), json_array_get(entries, i));
        if (passed == namesakes) take_entry(json_array_get(entries, i), result);
    }
    json_decref(root);
    free(json.items);
    return ok;
}
