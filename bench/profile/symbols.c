#include "bench/profile/symbols.h"

#include <inttypes.h>
#include <link.h>

#include "bench/system/elf_file.h"
#include "bench/system/output.h"
#include "support/memory.h"

static int by_address(const void *left, const void *right) {
    const pl_symbol *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

/* What to add to an address in the mapping to get the one that the file's debug information uses.
 */
static uint64_t shift_for(const pl_mapping *mapping) {
    uint64_t shift = mapping->file_offset - mapping->start;
    FILE *file = fopen(mapping->path, "re");
    if (!file) return shift;
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    bool readable = fread(&header, sizeof header, 1, file) == 1 &&
                    fseek(file, (long)header.e_phoff, SEEK_SET) == 0;
    for (int i = 0; readable && i < header.e_phnum && fread(&segment, sizeof segment, 1, file) == 1;
         i++) {
        if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_X)) continue;
        shift += segment.p_vaddr - segment.p_offset;
        break;
    }
    fclose(file);
    return shift;
}

static const char *last_parts(const char *path, int parts) {
    const char *at = path + strlen(path);
    while (at > path && (at[-1] != '/' || --parts > 0)) at--;
    return at;
}

static pl_frame nameless(const char *path) {
    return (pl_frame){pl_text("[%s]", last_parts(path, 1)), "", .foreign = true};
}

/* A C++ name's template arguments and parameters can run to thousands of characters. */
static void drop_parameters(char *name) {
    static const char unnamed[] = "(anonymous namespace)::";
    for (char *at; (at = strstr(name, unnamed));)
        memmove(at, at + strlen(unnamed), strlen(at) - strlen(unnamed) + 1);
    char *kept = name;
    int depth = 0;
    for (const char *at = name; *at;) {
        if (strncmp(at, "operator", 8) == 0) {
            /* Its own brackets enclose nothing. */
            size_t length = 8 + (strncmp(at + 8, "()", 2) == 0 ? 2
                                 : *(at + 8) == ' '            ? 1
                                                               : strspn(at + 8, "<>=-"));
            if (depth == 0) kept = (char *)memmove(kept, at, length) + length;
            at += length;
            continue;
        }
        depth += *at == '<' || *at == '(';
        /* A space ends a template's result type, or begins a qualifier. */
        if (depth == 0 && *at == ' ' && (!at[1] || at[1] == '[' || strcmp(at, " const") == 0))
            break;
        if (depth == 0 && *at == ' ' && at[1] != '<' && strncmp(at, " const::", 8) != 0)
            kept = name;
        else if (depth == 0 && *at != ' ')
            *kept++ = *at;
        depth -= depth > 0 && (*at == '>' || *at == ')');
        at += depth == 0 && strncmp(at, " const::", 8) == 0 ? 6 : 1;
    }
    if (kept > name) *kept = '\0';
}

/* In a stripped file, addr2line names the nearest exported function, which is usually another one.
 */
static pl_frame frame_from(char *function, char *place, const pl_mapping *mapping, bool stripped) {
    char *colon = strrchr(place, ':');
    pl_frame frame = {.line = colon ? strtoul(colon + 1, NULL, 10) : 0};
    if (frame.line == 0 && (!colon || (*place == '?' && stripped) || *function == '?'))
        return nameless(mapping->path);
    *colon = '\0';
    function[strcspn(function, "\n")] = '\0';
    frame.foreign = frame.line == 0 || strncmp(place, "/usr/include/", 13) == 0 ||
                    strstr(place, "/include/c++/") || strstr(place, "/lib/gcc/") ||
                    strstr(place, "/lib/clang/") || strstr(place, "<the judge's") ||
                    strncmp(mapping->path, "/usr/lib/", 9) == 0 ||
                    strncmp(mapping->path, "/lib/", 5) == 0;
    drop_parameters(function);
    frame.function = pl_text("%s", function);
    frame.file = pl_text("%s", last_parts(place, 2));
    return frame;
}

/* For each address asked about: itself, and then two lines for each frame. */
static bool read_frames(FILE *answers, const pl_mapping *mapping, pl_symbol *next,
                        const pl_symbol *end, pl_symbols *symbols, pl_error *error) {
    pl_symbol *current = NULL;
    char *function = NULL, *place = NULL;
    size_t rooms[2] = {0};
    bool ok = true, after_intrinsic = false, stripped = !pl_has_all_symbols(mapping->path);
    while (ok && getline(&function, &rooms[0], answers) > 0) {
        if (strncmp(function, "0x", 2) == 0 && next < end) {
            current = next++;
            current->first = symbols->frames.count;
        } else if (current && getline(&place, &rooms[1], answers) > 0) {
            /* An intrinsic is an instruction, so it gives way to the function that it stands in. */
            current->count -= after_intrinsic && current->count > 0;
            symbols->frames.count = current->first + current->count;
            after_intrinsic = strstr(place, "intrin.h:") || strstr(place, "arm_neon.h:");
            ok = pl_append(&symbols->frames, frame_from(function, place, mapping, stripped), error);
            current->count += ok;
        }
    }
    free(function);
    free(place);
    return ok;
}

static bool name_in_mapping(const pl_mapping *mapping, pl_symbols *symbols, pl_error *error) {
    pl_symbol *first = symbols->symbols.items, *all_end = first + symbols->symbols.count;
    while (first < all_end && first->address < mapping->start) first++;
    pl_symbol *end = first;
    while (end < all_end && end->address < mapping->end) end++;
    if (first == end) return true;

    pl_scratch questions = {0}, answers = {0};
    bool ok = pl_scratch_open(&questions, error);
    uint64_t shift = shift_for(mapping);
    for (const pl_symbol *symbol = first; ok && symbol < end; symbol++)
        fprintf(questions.stream, "%" PRIx64 "\n", symbol->address + shift);
    pl_tool addr2line = {.words = PL_WORDS("addr2line", "--addresses", "--functions", "--inlines",
                                           "--demangle", "--exe", mapping->path),
                         .package = "binutils",
                         .in = questions.descriptor};
    ok = ok && pl_scratch_rewind(&questions, error) && pl_read_tool(&addr2line, &answers, error) &&
         read_frames(answers.stream, mapping, first, end, symbols, error);
    pl_scratch_close(&questions);
    pl_scratch_close(&answers);
    return ok;
}

bool pl_symbols_find(const pl_stacks *stacks, pl_symbols *symbols, pl_error *error) {
    if (!pl_reserve(&symbols->symbols, stacks->addresses.count + 1, error)) return false;
    pl_symbol *all = symbols->symbols.items;
    for (size_t i = 0; i < stacks->addresses.count; i++)
        all[i] = (pl_symbol){.address = stacks->addresses.items[i]};
    qsort(all, stacks->addresses.count, sizeof *all, by_address);
    for (size_t i = 0; i < stacks->addresses.count; i++)
        if (i == 0 || all[i].address != all[symbols->symbols.count - 1].address)
            all[symbols->symbols.count++] = all[i];

    for (size_t i = 0; i < stacks->code.count; i++)
        if (!name_in_mapping(&stacks->code.items[i], symbols, error)) return false;
    for (size_t i = 0; i < symbols->symbols.count; i++)
        if (all[i].count == 0) all[i] = (pl_symbol){all[i].address, symbols->frames.count, 1};
    return pl_append(&symbols->frames, nameless("unknown"), error);
}

const pl_symbol *pl_symbol_at(const pl_symbols *symbols, uint64_t address) {
    return bsearch(&(pl_symbol){.address = address}, symbols->symbols.items, symbols->symbols.count,
                   sizeof(pl_symbol), by_address);
}

void pl_symbols_free(pl_symbols *symbols) {
    free(symbols->symbols.items);
    free(symbols->frames.items);
}
