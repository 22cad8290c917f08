#include "generators/reader/characters.h"

#include <ctype.h>

#include "support/array.h"

enum { REPLACEMENT = 0xfffd };

static int decode_utf8(pl_text_file *source, int first) {
    if (first < 0xc2 || first > 0xf4) return first == 0xa0 ? first : REPLACEMENT;
    int more = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3, code = first & 0x3f >> more;
    for (; more > 0 && (pl_text_file_peek(source) & ~0x3f) == 0x80; more--)
        code = code << 6 | (pl_text_file_next(source) & 0x3f);
    return more == 0 && code >= 0x80 && code <= 0x10ffff ? code : REPLACEMENT;
}

/* What is no entity gives the ampersand alone, which no instance holds. */
static int decode_entity(pl_text_file *source) {
    static const struct {
        const char *name;
        int code;
    } entities[] = {{"quot", '"'},  {"apos", '\''},  {"lt", '<'},    {"gt", '>'},
                    {"nbsp", ' '},  {"minus", '-'},  {"ndash", '-'}, {"ldquo", '"'},
                    {"rdquo", '"'}, {"lsquo", '\''}, {"rsquo", '\''}};
    char name[10] = {0};
    if (!isalpha(pl_text_file_peek(source)) && pl_text_file_peek(source) != '#') return '&';
    for (size_t i = 0; i + 1 < sizeof name && (i == 0 || isalnum(pl_text_file_peek(source))); i++)
        name[i] = (char)pl_text_file_next(source);
    if (pl_text_file_peek(source) != ';') return '&';
    pl_text_file_next(source);
    if (*name == '#') {
        bool hexadecimal = tolower(name[1]) == 'x';
        long code = strtol(name + 1 + hexadecimal, NULL, hexadecimal ? 16 : 10);
        return code >= ' ' && code <= 0x10ffff ? (int)code : code == '\n' ? ' ' : REPLACEMENT;
    }
    for (size_t i = 0; i < PL_LENGTH(entities); i++)
        if (strcmp(name, entities[i].name) == 0) return entities[i].code;
    return '&';
}

int pl_plain_character(pl_text_file *source, int first) {
    static const struct {
        int low, high, plain;
    } lookalikes[] = {
        {0x00a0, 0x00a0, ' '}, {0x2000, 0x200f, ' '},  {0x2028, 0x202f, ' '}, {0x2060, 0x2060, ' '},
        {0x3000, 0x3000, ' '}, {0xfeff, 0xfeff, ' '},  {0x2010, 0x2014, '-'}, {0x2212, 0x2212, '-'},
        {0x201c, 0x201f, '"'}, {0x2018, 0x201b, '\''}, {0x3001, 0x3001, ','}, {0x3010, 0x3010, '['},
        {0x3011, 0x3011, ']'},
    };
    int code = first == '&' ? decode_entity(source) : decode_utf8(source, first);
    for (size_t i = 0; i < PL_LENGTH(lookalikes); i++)
        if (code >= lookalikes[i].low && code <= lookalikes[i].high) return lookalikes[i].plain;
    /* The full-width forms lie in ASCII's own order. */
    return code >= 0xff01 && code <= 0xff5e ? code - 0xff01 + '!' : code;
}
