#include "bench/build/definitions.h"

#include <ctype.h>

#include "support/names.h"

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

/* Past one name, comment, literal or other character. A literal ends with its line at the latest.
 */
static const char *skip_token(const char *at) {
    if (strncmp(at, "//", 2) == 0) return at + strcspn(at, "\n");
    if (strncmp(at, "/*", 2) == 0)
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    const char *end = at + 1;
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at && *end != '\n') end += *end == '\\' && end[1] ? 2 : 1;
        return end + (*end == *at);
    }
    /* An apostrophe inside a number parts its digits. */
    while (is_name_character(*at) &&
           (is_name_character(*end) || (isdigit((unsigned char)*at) && *end == '\'')))
        end++;
    return end;
}

bool pl_code_mentions(const char *code, const char *name) {
    for (const char *at = code, *end; *at; at = end) {
        end = skip_token(at);
        if ((size_t)(end - at) == strlen(name) && memcmp(at, name, strlen(name)) == 0) return true;
    }
    return false;
}

typedef struct {
    const char *at, *end; /* the present token */
    size_t line;
} cursor;

static bool is(const cursor *c, const char *token) {
    return (size_t)(c->end - c->at) == strlen(token) && memcmp(c->at, token, strlen(token)) == 0;
}

static bool is_name(const cursor *c) {
    return is_name_character(*c->at) && !isdigit((unsigned char)*c->at);
}

static const char *text_of(const cursor *c) {
    return pl_text("%.*s", (int)(c->end - c->at), c->at);
}

/* Past blanks, comments and directives, following the preprocessor's line marks. */
static void next(cursor *c) {
    for (bool skipped = true; skipped;) {
        c->at = c->end;
        if (!*c->at) return;
        c->end = *c->at == '#' ? c->at + strcspn(c->at, "\n") : skip_token(c->at);
        skipped = isspace((unsigned char)*c->at) || *c->at == '#' ||
                  (*c->at == '/' && c->end > c->at + 1);
        for (const char *at = c->at; at < c->end; at++) c->line += *at == '\n';
        if (*c->at == '#' && c->at[1] == ' ' && isdigit((unsigned char)c->at[2]))
            c->line = strtoul(c->at + 1, NULL, 10) - 1;
    }
}

/* From an opening mark to the one that closes it. */
static void skip_group(cursor *c) {
    for (size_t depth = 0; *c->at; next(c)) {
        depth += (size_t)((strchr("([{", *c->at) != NULL) - (strchr(")]}", *c->at) != NULL));
        if (depth == 0) return;
    }
}

/* Takes one parameter, up to its comma or its parenthesis. One with a default is left out. */
static void take_parameter(cursor *c, pl_definition *d) {
    static const pl_names types = {{"int", "long", "short", "char", "signed", "unsigned", "float",
                                    "double", "bool", "_Bool", "void", "auto"},
                                   12},
                          qualifiers = {{"const", "volatile", "struct", "restrict", "__restrict",
                                         "__restrict__", "register", "std"},
                                        8};
    const char *before = "", *name = "", *after = "";
    bool typed = false, required = true;
    for (int angles = 0; *c->at && (angles > 0 || !strchr(",)", *c->at)); next(c)) {
        const char *token = text_of(c);
        angles += required * ((*token == '<') - (*token == '>'));
        required &= *token != '=';
        d->generic |= is(c, "auto");
        d->pointers |= required && angles == 0 && strchr("*[", *token);
        if (strchr("([{", *token)) skip_group(c);
        if (!required || is(c, "register") || *token == '(') continue;
        if (*token == '[')
            after = *after ? "[][1]" : "[]";
        else if (angles == 0 && typed && is_name(c) && !*name && *c->end != ':' &&
                 !strchr(":", before[strlen(before) - 1]) && !pl_names_have(&types, token) &&
                 !pl_names_have(&qualifiers, token))
            name = token;
        else if (!*name)
            before = pl_join(before, *token == ':' ? "" : " ", token);
        typed |= is_name_character(*token) && !pl_names_have(&qualifiers, token);
    }
    if (required && *before && strcmp(before, "void") != 0 &&
        d->count < PL_MOST_PARAMETERS_DECLARED) {
        d->parameters[d->count].before = before;
        d->parameters[d->count].name = name;
        d->parameters[d->count++].after = after;
    }
}

static void take_parameters(cursor *c, pl_definition *d) {
    d->count = 0;
    d->pointers = false;
    do {
        next(c);
        take_parameter(c, d);
    } while (*c->at == ',');
}

void pl_declare_parameters(pl_definition *definition, const char *text) {
    take_parameters(&(cursor){.end = text}, definition);
}

typedef struct {
    cursor c;
    const char *function;
    pl_definitions *found;
    size_t first; /* of those that this search adds */
} search;

static void add(search *s, const pl_definition *d) {
    for (size_t i = s->first; i < s->found->count; i++) {
        pl_definition *other = &s->found->items[i];
        if (strcmp(other->space, d->space) != 0 || strcmp(other->owner, d->owner) != 0) continue;
        if (d->count < other->count) *other = *d;
        return;
    }
    pl_push(s->found, *d);
}

/* From the function's name. In a class a declaration will do, as its body may stand outside. */
static void take_function(search *s, pl_definition d) {
    cursor *c = &s->c;
    d.line = c->line;
    next(c);
    if (*c->at != '(') return;
    take_parameters(c, &d);
    while (*c->at && !strchr("{;", *c->at)) next(c);
    if (*c->at == '{' || *d.owner) add(s, &d);
}

enum { DEEPEST_SCOPE = 32 };

/* The declarations of one namespace or class, up to its closing brace. */
static void scan_scope(search *s, const pl_definition *outer, int depth) {
    cursor *c = &s->c;
    pl_definition d = *outer;
    enum { OTHER, NAMESPACE, CLASS, LINKAGE } kind = OTHER;
    const char *name = "";
    char last = ';';
    bool is_final = false, named = false;
    for (next(c); *c->at && *c->at != '}'; last = c->end[-1], next(c)) {
        if (is(c, s->function) && !strchr(":.=,", last)) take_function(s, d);
        if (is(c, "template")) d.generic = true;
        if (is(c, "namespace") || is(c, "class") || is(c, "struct")) {
            kind = is(c, "namespace") ? NAMESPACE : CLASS;
            name = "";
            named = false;
        } else if (is(c, "final")) {
            is_final = true;
        } else if (is_name(c) && (kind == NAMESPACE || (kind == CLASS && !named))) {
            name = pl_text("%s%s::", name, text_of(c));
            named = true;
        } else if (*c->at == '"' && kind == OTHER) {
            kind = LINKAGE;
        } else if (*c->at == '(' || *c->at == '=') {
            kind = OTHER;
            if (*c->at == '(') skip_group(c);
        } else if (*c->at == '{' && kind != OTHER && depth < DEEPEST_SCOPE &&
                   (kind != CLASS || *name)) {
            pl_definition inner = *outer;
            const char **scope = kind == CLASS ? &inner.owner : &inner.space;
            *scope = pl_join(*scope, "", name);
            inner.is_final = is_final;
            scan_scope(s, &inner, depth + 1);
        } else if (*c->at == '{') {
            skip_group(c);
        }
        if (*c->at == ';' || *c->at == '}') {
            d = *outer;
            kind = OTHER;
            name = "";
            is_final = false;
        }
        if (!*c->at) break;
    }
}

void pl_find_definitions(const char *code, const char *file, const char *function,
                         pl_definitions *found) {
    search s = {{.end = code, .line = 1}, function, found, found->count};
    scan_scope(&s, &(pl_definition){function, "", "", .file = file}, 0);
}
