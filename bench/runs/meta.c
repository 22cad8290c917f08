#include "bench/runs/meta.h"

#include <csv.h>
#include <gnu/libc-version.h>
#include <jansson.h>
#include <xxhash.h>

#include "bench/runs/host.h"
#include "bench/system/build.h"
#include "bench/system/text.h"

pl_moment pl_moment_now(void) {
    pl_moment now = {.time = time(NULL)};
    getloadavg(now.load, 3);
    return now;
}

bool pl_meta_complete(const pl_meta *meta) {
    return meta->ended.time && meta->cases_finished == meta->cases_planned;
}

static json_t *moment_of(const pl_moment *moment) {
    if (!moment->time) return json_null();
    char text[32];
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&moment->time, &parts));
    return json_pack("{s:s, s:[fff]}", "time", text, "load", moment->load[0], moment->load[1],
                     moment->load[2]);
}

static json_t *libraries(void) {
    unsigned xxhash = XXH_versionNumber();
    return json_pack("{s:s, s:s, s:s, s:s, s:o, s:o}", "benchmark", pl_build.benchmark_version,
                     "glibc", gnu_get_libc_version(), "inih", pl_build.inih_version, "jansson",
                     jansson_version_str(), "libcsv",
                     json_sprintf("%d.%d.%d", CSV_MAJOR, CSV_MINOR, CSV_RELEASE), "xxhash",
                     json_sprintf("%u.%u.%u", xxhash / 10000, xxhash / 100 % 100, xxhash % 100));
}

void pl_write_meta(const void *meta, bool first, FILE *out) {
    (void)first;
    const pl_meta *run = meta;
    json_t *command_line = json_array();
    for (char *const *word = run->command_line; *word; word++)
        json_array_append_new(command_line, pl_json_text(*word));
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"format_version", json_integer(PL_RUN_FORMAT_VERSION)},
        {"complete", json_boolean(pl_meta_complete(run))},
        {"cases_planned", json_integer((json_int_t)run->cases_planned)},
        {"cases_finished", json_integer((json_int_t)run->cases_finished)},
        {"command_line", command_line},
        {"version", pl_json_text(pl_build.version)},
        {"commit", pl_json_text(pl_build.commit)},
        {"compiler", pl_json_text(pl_build.compiler)},
        {"flags", pl_json_text(pl_build.flags)},
        {"libraries", libraries()},
        {"machine", pl_describe_machine(run->cpu)},
        {"allocator", json_string(run->allocator)},
        {"core", json_integer(run->cpu)},
        {"timeout_seconds", json_real(run->limits.timeout_seconds)},
        {"memory_limit_bytes", json_integer((json_int_t)run->limits.memory_bytes)},
        {"began", moment_of(&run->began)},
        {"ended", moment_of(&run->ended)},
    };
    json_t *root = json_object();
    for (size_t i = 0; i < PL_LENGTH(members); i++)
        json_object_set_new(root, members[i].key, members[i].value);
    json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    fputc('\n', out);
    json_decref(root);
}
