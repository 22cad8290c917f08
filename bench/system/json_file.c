#include "bench/system/json_file.h"

#include "support/array.h"
#include "support/text_file.h"

enum { MOST_MIB = 64 };

char *pl_read_json_text(const char *path, pl_error *error) {
    PL_ARRAY(char) raw = {0};
    pl_text_file source;
    bool ok = pl_text_file_open(&source, path, NULL, error);
    for (int byte; ok && (byte = pl_text_file_next(&source)) != PL_END_OF_TEXT;)
        ok = raw.count >> 20 < MOST_MIB
                 ? pl_append(&raw, (char)(byte ? byte : '?'), error)
                 : pl_fail(error, PL_BAD_INPUT, "%s: the JSON is over %d MiB", path, MOST_MIB);
    ok = ok && pl_text_file_check(&source, error) && pl_append(&raw, '\0', error);
    pl_text_file_close(&source);
    if (ok) return raw.items;
    free(raw.items);
    return NULL;
}

json_t *pl_read_json(const char *path, pl_error *error) {
    char *text = pl_read_json_text(path, error);
    if (!text) return NULL;
    json_error_t fault;
    json_t *root = json_loads(text, 0, &fault);
    if (!root) pl_error_set(error, PL_BAD_INPUT, "%s:%d: %s", path, fault.line, fault.text);
    free(text);
    return root;
}
