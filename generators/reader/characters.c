/* Turns what word processors, web pages and Chinese keyboards make of ASCII back into ASCII. */
#include <ctype.h>

#include "generators/reader/lexer.h"
#include "support/array.h"

enum { REPLACEMENT = 0xfffd };

static int decode_entity(const char *text, size_t *bytes) {
    static const struct {
        const char *name;
        int code;
    } entities[] = {{"&quot;", '"'},  {"&apos;", '\''}, {"&lt;", '<'},     {"&gt;", '>'},
                    {"&nbsp;", ' '},  {"&minus;", '-'}, {"&ndash;", '-'},  {"&amp;", '&'},
                    {"&ldquo;", '"'}, {"&rdquo;", '"'}, {"&lsquo;", '\''}, {"&rsquo;", '\''}};
    for (size_t i = 0; i < PL_LENGTH(entities); i++) {
        if (strncmp(text, entities[i].name, strlen(entities[i].name)) != 0) continue;
        *bytes = strlen(entities[i].name);
        return entities[i].code;
    }
    if (text[1] != '#') return '&';
    char *end;
    bool hexadecimal = tolower((unsigned char)text[2]) == 'x';
    long code = strtol(text + 2 + hexadecimal, &end, hexadecimal ? 16 : 10);
    if (*end != ';') return '&';
    *bytes = (size_t)(end + 1 - text);
    return code >= ' ' && code <= 0x10ffff ? (int)code : code == '\n' ? ' ' : REPLACEMENT;
}

int pl_plain_character(const char *text, size_t *bytes) {
    static const struct {
        int low, high, plain;
    } lookalikes[] = {
        {0x00a0, 0x00a0, ' '}, {0x2000, 0x200f, ' '},  {0x2028, 0x202f, ' '}, {0x2060, 0x2060, ' '},
        {0x3000, 0x3000, ' '}, {0xfeff, 0xfeff, ' '},  {0x2010, 0x2014, '-'}, {0x2212, 0x2212, '-'},
        {0x201c, 0x201f, '"'}, {0x2018, 0x201b, '\''}, {0x3001, 0x3001, ','}, {0x3010, 0x3010, '['},
        {0x3011, 0x3011, ']'},
    };
    uint32_t decoded;
    size_t length = pl_decode_utf8(text, &decoded);
    *bytes = length > 0 ? length : 1;
    /* A lone 0xa0 is Latin-1's no-break space. */
    int code = length > 0 || *text == '\xa0' ? (int)decoded : REPLACEMENT;
    if (code == '&') code = decode_entity(text, bytes);
    for (size_t i = 0; i < PL_LENGTH(lookalikes); i++)
        if (code >= lookalikes[i].low && code <= lookalikes[i].high) return lookalikes[i].plain;
    /* The full-width forms lie in ASCII's own order. */
    return code >= 0xff01 && code <= 0xff5e ? code - 0xff01 + '!' : code;
}
