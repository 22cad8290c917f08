#include "bench/cluster/shard_set.h"

#include "bench/runs/configuration.h"
#include "bench/runs/folder.h"
#include "bench/runs/load.h"
#include "bench/runs/meta.h"

pl_shard_list pl_list_shards(const pl_shard_numbers *set) {
    pl_shard_list list = {0};
    size_t used = 0;
    for (int number = 1; number <= PL_MOST_SHARDS; number++) {
        if (!set->has[number]) continue;
        bool follows = set->has[number - 1],
             leads = number < PL_MOST_SHARDS && set->has[number + 1];
        const char *mark = list.count > 0 ? "," : "";
        if (follows) mark = "-";
        if (!follows || !leads)
            used +=
                (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%d", mark, number);
        list.count++;
    }
    return list;
}

static size_t shard_number(const json_t *meta, const char *key) {
    json_int_t number = json_integer_value(json_object_get(json_object_get(meta, "shard"), key));
    return number >= 1 && number <= PL_MOST_SHARDS ? (size_t)number : 0;
}

static size_t shards_of(const json_t *meta) {
    json_int_t submitted = json_integer_value(json_object_get(meta, "submitted_shards"));
    if (json_object_get(meta, "shard")) return shard_number(meta, "count");
    return submitted >= 1 && submitted <= PL_MOST_SHARDS ? (size_t)submitted : 0;
}

bool pl_run_is_complete(const char *folder) {
    pl_error unreported;
    json_t *meta = pl_folder_is_unfinished(folder) ? NULL : pl_load_meta(folder, &unreported);
    bool complete = pl_meta_complete(meta);
    json_decref(meta);
    return complete;
}

static bool read_member(pl_member *member, pl_error *error) {
    if (!pl_folder_has(member->folder, "meta.json"))
        return pl_fail(error, PL_BAD_INPUT, "%s is not a run: %s", member->folder,
                       pl_folder_has(member->folder, ".") ? "it has no meta.json"
                                                          : "there is no such folder");
    member->meta = pl_load_meta(member->folder, error);
    if (!member->meta) return false;
    size_t index = shard_number(member->meta, "index");
    return (index > 0 && index <= shard_number(member->meta, "count")) ||
           pl_fail(error, PL_BAD_INPUT, "%s is not a shard, as 'bench --shard I/N' makes them",
                   member->folder);
}

static bool check_match(const pl_member *member, const pl_member *model, pl_error *error) {
    size_t count = shard_number(member->meta, "count"), wanted = shards_of(model->meta);
    if (count != wanted)
        pl_error_set(error, PL_BAD_INPUT, "it is one of %zu shards, not of %zu", count, wanted);
    else if (pl_check_configuration(model->meta, member->meta, PL_SAME_COMMIT, error))
        return true;
    return pl_fail_within(error, "%s in %s does not match %s: ", pl_name_part(member->meta),
                          member->folder, model->folder);
}

static bool open_set(pl_shard_set *set, const json_t *model, pl_error *error) {
    size_t count = shards_of(model);
    if (count == 0) return pl_fail(error, PL_BAD_INPUT, "meta.json has no number of shards");
    *set = (pl_shard_set){pl_keep_zeros(count, sizeof *set->shards), count};
    return true;
}

/* The first shard to come becomes the model for the rest, unless there is one. */
static bool add_shard(pl_shard_set *set, const pl_member *member, pl_member *model,
                      pl_error *error) {
    if (!model->meta) {
        if (!open_set(set, member->meta, error)) return false;
        *model = *member;
    } else if (!check_match(member, model, error)) {
        return false;
    }
    const char *name = pl_name_part(member->meta);
    pl_member *place = &set->shards[shard_number(member->meta, "index") - 1];
    if (place->meta)
        return pl_fail(error, PL_BAD_INPUT, "%s is repeated, in %s and %s", name, place->folder,
                       member->folder);
    *place = (pl_member){member->folder, json_incref(member->meta)};
    return pl_run_is_complete(member->folder) ||
           pl_fail(error, PL_BAD_INPUT,
                   "%s in %s is incomplete: it is still running or was cut off", name,
                   member->folder);
}

/* This goes first, since a long list of other faults is cut short. */
static void name_the_missing(const pl_shard_set *set, pl_error *faults) {
    pl_shard_numbers missing = {0};
    for (size_t i = 0; i < set->count; i++) missing.has[i + 1] = !set->shards[i].meta;
    pl_shard_list list = pl_list_shards(&missing);
    if (list.count == 0) return;
    pl_error_prefix(faults, "shard%s %s of %zu %s missing%s", list.count > 1 ? "s" : "", list.text,
                    set->count, list.count > 1 ? "are" : "is", *faults->message ? "; " : "");
}

bool pl_gather_shards(char *const *folders, size_t count, const pl_member *submission,
                      pl_shard_set *set, pl_error *error) {
    pl_member model = submission ? *submission : (pl_member){0};
    if (submission && !open_set(set, model.meta, error)) return false;
    pl_error faults = {.outcome = PL_BAD_INPUT, .message = ""};
    for (size_t i = 0; i < count; i++) {
        pl_member member = {.folder = folders[i]};
        bool ok = read_member(&member, error) && add_shard(set, &member, &model, error);
        if (!ok) pl_error_append(&faults, "%s%s", *faults.message ? "; " : "", error->message);
        json_decref(member.meta);
    }
    name_the_missing(set, &faults);
    if (!*faults.message) return true;
    *error = faults;
    return false;
}

void pl_shard_set_free(pl_shard_set *set) {
    for (size_t i = 0; i < set->count; i++) json_decref(set->shards[i].meta);
}
