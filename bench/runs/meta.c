#include "bench/runs/meta.h"

#include <csv.h>
#include <gnu/libc-version.h>
#include <time.h>
#include <xxhash.h>

#include "bench/runs/configuration.h"
#include "bench/runs/host.h"
#include "bench/system/build.h"
#include "bench/system/git.h"
#include "bench/system/places.h"
#include "bench/system/text.h"

static json_t *this_moment(void) {
    char text[32];
    struct tm parts;
    struct timespec now;
    double load[3] = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now.tv_sec, &parts));
    getloadavg(load, 3);
    return json_pack("{s:s, s:i, s:[fff]}", "time", text, "nanosecond", (int)now.tv_nsec, "load",
                     load[0], load[1], load[2]);
}

static json_t *libraries(void) {
    unsigned xxhash = XXH_versionNumber();
    return json_pack("{s:s, s:s, s:s, s:o, s:o}", "benchmark", pl_build.benchmark_version, "glibc",
                     gnu_get_libc_version(), "jansson", jansson_version_str(), "libcsv",
                     json_sprintf("%d.%d.%d", CSV_MAJOR, CSV_MINOR, CSV_RELEASE), "xxhash",
                     json_sprintf("%u.%u.%u", xxhash / 10000, xxhash / 100 % 100, xxhash % 100));
}

static json_t *words_of(char *const *command_line) {
    json_t *words = json_array();
    for (; *command_line; command_line++) json_array_append_new(words, pl_json_text(*command_line));
    return words;
}

/* NULL for a whole run. */
static json_t *shard_of(const pl_plan *plan, const pl_shard *shard) {
    if (!shard || shard->count == 0) return NULL;
    json_t *numbers = json_array();
    size_t rows = 0;
    for (size_t i = 0; i < shard->cases.count; i++) {
        json_array_append_new(numbers, json_integer((json_int_t)shard->cases.items[i] + 1));
        rows += pl_row_count(&plan->cases.items[shard->cases.items[i]]);
    }
    return json_pack("{s:i, s:i, s:I, s:o}", "index", (int)shard->index, "count", (int)shard->count,
                     "rows", (json_int_t)rows, "cases", numbers);
}

/* A user's code belongs to the commit where it is run, and not to the lab's. */
static json_t *checkout_for(const pl_plan *plan) {
    pl_error unreported;
    bool has_users_code = false;
    for (size_t i = 0; i < plan->cases.count; i++) {
        const pl_case *c = &plan->cases.items[i];
        for (size_t j = 0; j < c->variants.count; j++)
            has_users_code |= c->variants.items[j].own || c->variants.items[j].user_solver;
    }
    if (!has_users_code) return NULL;
    const char *commit =
        pl_ask_git(PL_GIT("rev-parse", "--verify", "--quiet", "HEAD"), &unreported);
    if (!commit || !*commit) return NULL;
    const char *changed =
        pl_ask_git(PL_GIT("--no-optional-locks", "status", "--porcelain", "--untracked-files=no"),
                   &unreported);
    return changed ? json_sprintf("%s%s", commit, *changed ? PL_DIRTY : "") : NULL;
}

/* NULL unless they are raced. */
static json_t *revisions_of(const pl_plan *plan) {
    if (plan->lineup != PL_REVISIONS) return NULL;
    json_t *all = json_array(), *tags = pl_tags_by_commit();
    for (size_t i = 0; i < plan->versions.count; i++) {
        const pl_revision *r = plan->versions.items[i].revision;
        json_array_append_new(all,
                              json_pack("{s:s, s:o, s:o, s:s}", "commit", r->name, "subject",
                                        pl_json_text(r->subject), "date", pl_json_text(r->date),
                                        "tags", pl_text_in(tags, r->name)));
    }
    json_decref(tags);
    return all;
}

/* Where kinds of job differ, the most that any gets. */
static pl_limits limits_of(const pl_plan *plan) {
    pl_limits most = plan->cases.items->limits;
    for (size_t i = 1; i < plan->cases.count; i++)
        if (plan->cases.items[i].limits.timeout_seconds > most.timeout_seconds)
            most = plan->cases.items[i].limits;
    return most;
}

json_t *pl_describe_run(const pl_run_options *run) {
    size_t cases = run->shard ? run->shard->cases.count : run->plan->cases.count;
    pl_limits limits = limits_of(run->plan);
    const struct {
        const char *key;
        json_t *value; /* NULL leaves the key out */
    } members[] = {
        {"format_version", json_integer(PL_RUN_FORMAT_VERSION)},
        {"complete", json_false()},
        {"cases_planned", json_integer((json_int_t)cases)},
        {"cases_finished", json_integer(0)},
        {"command_line", words_of(run->command_line)},
        {"version", pl_json_text(pl_build.version)},
        {"commit", pl_json_text(pl_build.commit)},
        {"checkout", checkout_for(run->plan)},
        {"revisions", revisions_of(run->plan)},
        {"step_threshold", run->has_step_threshold ? json_real(run->step_threshold) : NULL},
        {"compiler", pl_json_text(pl_build.compiler)},
        {"flags", pl_json_text(pl_build.flags)},
        {"libraries", libraries()},
        {"machine", pl_describe_machine(run->cpu < 0 ? 0 : run->cpu)},
        {"allocator", json_string(run->allocator)},
        {"core", json_integer(run->cpu)},
        {"timeout_seconds", json_real(limits.timeout_seconds)},
        {"memory_limit_bytes", json_integer((json_int_t)limits.memory_bytes)},
        {"began", this_moment()},
        {"ended", json_null()},
        {"terms", pl_describe_configuration(run->command, &run->defining, run->plan)},
        {"shard", shard_of(run->plan, run->shard)},
        {"submitted_shards", run->submitted_shards ? json_integer(run->submitted_shards) : NULL},
    };
    json_t *meta = json_object();
    for (size_t i = 0; i < PL_LENGTH(members); i++)
        json_object_set_new(meta, members[i].key, members[i].value);
    return meta;
}

void pl_meta_set_command_line(json_t *meta, char *const *command_line) {
    json_object_set_new(meta, "command_line", words_of(command_line));
}

void pl_meta_set_progress(json_t *meta, size_t cases_finished, bool ended) {
    bool all = (double)cases_finished == pl_number_in(meta, "cases_planned");
    json_object_set_new(meta, "complete", json_boolean(ended && all));
    json_object_set_new(meta, "cases_finished", json_integer((json_int_t)cases_finished));
    json_object_set_new(meta, "ended", ended ? this_moment() : json_null());
}

size_t pl_meta_rows(const json_t *meta, size_t place, const pl_case *c) {
    size_t rows = pl_place_of(json_object_get(meta, PL_CASE_ROWS_KEY), pl_text("%zu", place + 1));
    return rows == PL_NOWHERE ? pl_row_count(c) : rows;
}

bool pl_meta_set_rows(json_t *meta, size_t place, const pl_case *c, size_t rows) {
    json_int_t more = (json_int_t)rows - (json_int_t)pl_meta_rows(meta, place, c);
    if (more == 0) return false;
    if (!json_object_get(meta, PL_CASE_ROWS_KEY))
        json_object_set_new(meta, PL_CASE_ROWS_KEY, json_object());
    pl_set_place(json_object_get(meta, PL_CASE_ROWS_KEY), pl_text("%zu", place + 1), rows);
    json_t *of_the_shard = json_object_get(json_object_get(meta, "shard"), "rows");
    json_integer_set(of_the_shard, json_integer_value(of_the_shard) + more);
    return true;
}

bool pl_meta_complete(const json_t *meta) {
    return json_is_true(json_object_get(meta, "complete"));
}

void pl_meta_add_sitting(json_t *meta, const char *key, const json_t *sitting) {
    static const char *const kept[] = {"command_line", "machine", "core",   "memory_limit_bytes",
                                       "began",        "ended",   "resumed"};
    json_t *brief = json_object();
    for (size_t i = 0; i < PL_LENGTH(kept); i++) {
        json_t *value = json_object_get(sitting, kept[i]);
        if (value && !json_is_null(value)) json_object_set(brief, kept[i], value);
    }
    if (!json_is_array(json_object_get(meta, key))) json_object_set_new(meta, key, json_array());
    json_array_append_new(json_object_get(meta, key), brief);
}

const char *pl_name_part(const json_t *meta) {
    const json_t *shard = json_object_get(meta, "shard");
    if (shard)
        return pl_text("shard %g/%g", pl_number_in(shard, "index"), pl_number_in(shard, "count"));
    if (json_object_get(meta, "submitted_shards"))
        return pl_text("a submission of %g shards", pl_number_in(meta, "submitted_shards"));
    return "a whole run";
}

void pl_write_meta(const void *meta, FILE *out) {
    json_dumpf(meta, out, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    fputc('\n', out);
}
