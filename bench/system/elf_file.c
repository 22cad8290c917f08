#include "bench/system/elf_file.h"

#include <link.h>

#include "bench/system/text.h"

typedef ElfW(Shdr) section;

static bool read_at(FILE *file, uint64_t offset, void *into, size_t bytes) {
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(into, 1, bytes, file) == bytes;
}

/* Adds a zero after the content, of which it reads only so much. */
static bool read_section(const char *path, const char *wanted, char *content, size_t room) {
    FILE *file = fopen(path, "re");
    if (!file) return false;
    ElfW(Ehdr) header;
    section names;
    bool ok =
        read_at(file, 0, &header, sizeof header) && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
        read_at(file, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names);
    bool found = false;
    for (size_t i = 0; ok && !found && i < header.e_shnum; i++) {
        section own;
        char name[16] = "";
        ok = read_at(file, header.e_shoff + i * sizeof own, &own, sizeof own) &&
             read_at(file, names.sh_offset + own.sh_name, name, sizeof name - 1);
        if (!ok || strcmp(name, wanted) != 0) continue;
        memset(content, 0, room);
        found = read_at(file, own.sh_offset, content, own.sh_size < room ? own.sh_size : room - 1);
    }
    fclose(file);
    return found;
}

bool pl_has_all_symbols(const char *path) {
    char nothing;
    return read_section(path, ".symtab", &nothing, 1);
}

const char *pl_compilers_of(const char *path) {
    char signatures[512];
    if (!read_section(path, ".comment", signatures, sizeof signatures)) return "";
    const char *all = "";
    for (char *at = signatures; at < signatures + sizeof signatures; at += strlen(at) + 1)
        all = pl_join(all, ", ", pl_printable(at));
    return all;
}
