#include "bench/engines/callgrind.h"

#include <math.h>
#include <unistd.h>

#include "bench/system/files.h"

/* More than callgrind has with all its simulations. */
enum { MOST_COLUMNS = 32 };

const char *pl_event_name(pl_event event) {
    static const char *const names[PL_EVENTS] = {"instructions", "branch_misses", "cache_misses",
                                                 "allocations", "allocated_bytes"};
    return names[event];
}

void pl_add_counts(pl_event_counts *sum, pl_event_counts more) {
    for (pl_event event = 0; event < PL_EVENTS; event++) sum->of[event] += more.of[event];
}

pl_event_counts pl_divide_counts(pl_event_counts counts, double divisor) {
    for (pl_event event = 0; event < PL_EVENTS; event++) counts.of[event] /= divisor;
    return counts;
}

typedef struct {
    const char *left_out;
    pl_event columns[MOST_COLUMNS]; /* PL_EVENTS for one that is of no use here */

    /* Of the part in hand. */
    pl_counted_part part;
    bool is_first; /* of a program, rather than a later one or a fork's */
    bool has_tally;

    /* Of the function in hand. */
    bool is_left_out, is_tally_ready;
    pl_event_counts tallies; /* what one call of it stands for */
    bool call_is_next;       /* whose cost is in other functions too */

    /* Of all the files. */
    double instructions_a_tally;
    bool lacks_a_tally;
} reader;

/* NULL unless the text begins so. */
static const char *after(const char *text, const char *beginning) {
    return strncmp(text, beginning, strlen(beginning)) == 0 ? text + strlen(beginning) : NULL;
}

static pl_event event_in_column(const char *name) {
    static const struct {
        const char *name;
        pl_event event;
    } used[] = {{"Ir", PL_INSTRUCTIONS},
                {"Bcm", PL_BRANCH_MISSES},
                {"Bim", PL_BRANCH_MISSES},
                {"D1mr", PL_CACHE_MISSES},
                {"D1mw", PL_CACHE_MISSES}};
    for (size_t i = 0; name && i < PL_LENGTH(used); i++)
        if (strcmp(name, used[i].name) == 0) return used[i].event;
    return PL_EVENTS;
}

static void read_columns(reader *r, const char *names) {
    char *rest = pl_copy_of(names);
    for (size_t i = 0; i < MOST_COLUMNS; i++) r->columns[i] = event_in_column(strsep(&rest, " "));
}

static void read_function(reader *r, const char *name) {
    const char *shift = after(name, "pl_tally_bytes_");
    r->is_tally_ready = strcmp(name, "pl_tally_ready") == 0;
    r->tallies.of[PL_ALLOCATIONS] = strcmp(name, "pl_tally_block") == 0;
    r->tallies.of[PL_ALLOCATED_BYTES] = shift ? exp2(strtod(shift, NULL)) : 0;
}

/* A position, and then the columns but for any zeros at the end. */
static void read_cost(reader *r, char *line) {
    pl_event_counts cost = {0};
    char *at = strchrnul(line, ' ');
    for (size_t i = 0; i < MOST_COLUMNS && *at; i++) {
        double count = strtod(at, &at);
        if (r->columns[i] < PL_EVENTS) cost.of[r->columns[i]] += count;
    }
    double instructions = cost.of[PL_INSTRUCTIONS];
    cost.of[PL_ALLOCATIONS] = instructions * r->tallies.of[PL_ALLOCATIONS];
    cost.of[PL_ALLOCATED_BYTES] = instructions * r->tallies.of[PL_ALLOCATED_BYTES];
    pl_add_counts(&r->part.counts, cost);
    if (r->is_tally_ready) r->instructions_a_tally = instructions;
    r->has_tally |= r->is_tally_ready;
}

static void end_part(reader *r, pl_counted_file *parts) {
    pl_push(parts, r->part);
    r->lacks_a_tally |= r->is_first && !r->has_tally;
    r->part = (pl_counted_part){.ended_by = ""};
    r->has_tally = false;
}

static void read_line(reader *r, char *line, pl_counted_file *parts) {
    const char *rest;
    if (*line && strchr("0123456789+-*", *line)) {
        if (!r->call_is_next && !r->is_left_out) read_cost(r, line);
        r->call_is_next = false;
    } else if (after(line, "calls=")) {
        r->call_is_next = true;
    } else if ((rest = after(line, "fn="))) {
        read_function(r, rest);
    } else if ((rest = after(line, "fl="))) {
        r->is_left_out = r->left_out && strstr(rest, r->left_out);
    } else if ((rest = after(line, "desc: Timerange: Basic block "))) {
        r->is_first = *rest == '0';
    } else if ((rest = after(line, "desc: Trigger: --dump-before="))) {
        r->part.ended_by = pl_text("%s", rest);
    } else if ((rest = after(line, "events: "))) {
        read_columns(r, rest);
    } else if (after(line, "totals:")) {
        end_part(r, parts);
    }
}

static pl_counted_file read_file(reader *r, const char *path) {
    pl_counted_file parts = {0};
    r->part = (pl_counted_part){.ended_by = ""};
    FILE *file = fopen(path, "re");
    if (!file) return parts;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        *strchrnul(line, '\n') = '\0';
        read_line(r, line, &parts);
    }
    free(line);
    fclose(file);
    return parts;
}

/* Callgrind counts calls even where it is told not to count, so the tally's are found from their
 * instructions. */
static void turn_tallies_to_calls(const reader *r, pl_counted_file *file) {
    bool is_whole = r->instructions_a_tally > 0 && !r->lacks_a_tally;
    for (size_t i = 0; i < file->count; i++)
        for (pl_event event = PL_ALLOCATIONS; event <= PL_ALLOCATED_BYTES; event++)
            file->items[i].counts.of[event] /= is_whole ? r->instructions_a_tally : NAN;
}

pl_counted_files pl_take_counted_files(const char *folder, const char *left_out) {
    reader r = {.left_out = left_out};
    pl_counted_files files = {0};
    pl_texts paths = pl_find_in_folder(folder, PL_COUNTS_FILE "*");
    for (size_t i = 0; i < paths.count; i++) {
        pl_counted_file file = read_file(&r, paths.items[i]);
        pl_push(&files, file);
        unlink(paths.items[i]);
    }
    for (size_t i = 0; i < files.count; i++) turn_tallies_to_calls(&r, &files.items[i]);
    return files;
}
