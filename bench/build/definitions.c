#include "bench/build/definitions.h"

#include <ctype.h>
#include <fnmatch.h>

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

static bool is_token(const char *at, const char *end, const char *token) {
    return (size_t)(end - at) == strlen(token) && memcmp(at, token, strlen(token)) == 0;
}

bool pl_code_mentions(const char *code, const char *name) {
    for (const char *at = code, *end; *at; at = end) {
        end = skip_token(at);
        if (is_token(at, end, name)) return true;
    }
    return false;
}

bool pl_may_hide_definition(const char *code, const char *name) {
    long depth = 0;
    for (const char *at = code, *end; *at; at = end) {
        end = skip_token(at);
        depth += (*at == '{') - (*at == '}');
        if (depth <= 0 && is_token(at, end, name)) return true;
    }
    return depth != 0 && pl_code_mentions(code, name);
}

typedef struct {
    const char *at, *end; /* the present token */
    size_t line;
    const char *header; /* that the token comes from, in a line mark; NULL for the file itself */
} cursor;

static bool is(const cursor *c, const char *token) {
    return is_token(c->at, c->end, token);
}

static bool is_name(const cursor *c) {
    return is_name_character(*c->at) && !isdigit((unsigned char)*c->at);
}

static const char *text_of(const cursor *c) {
    return pl_text("%.*s", (int)(c->end - c->at), c->at);
}

/* Such as: # 12 "table.h" 1 */
static void follow_line_mark(cursor *c) {
    char *rest;
    c->line = strtoul(c->at + 1, &rest, 10) - 1;
    if (strncmp(rest, " \"", 2) == 0) c->header = rest[2] == '<' ? NULL : rest + 2;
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
            follow_line_mark(c);
    }
}

/* From an opening mark to the one that closes it. */
static void skip_group(cursor *c) {
    for (size_t depth = 0; *c->at; next(c)) {
        depth += (size_t)((strchr("([{", *c->at) != NULL) - (strchr(")]}", *c->at) != NULL));
        if (depth == 0) return;
    }
}

/* The members of the type that the code defines by this name; "" for an alias, and NULL for none.
 */
static const char *find_type(const char *code, const char *name) {
    cursor before = {code, code, .line = 1};
    for (cursor c = before; next(&c), *c.at; before = c) {
        if (!is(&c, name)) continue;
        cursor after = c;
        next(&after);
        if (is(&before, "using") || (*before.at == '}' && *after.at == ';')) return "";
        bool has_a_body = *after.at == '{' || *after.at == ':' || is(&after, "final");
        if (!has_a_body || !(is(&before, "struct") || is(&before, "class"))) continue;
        skip_group(&after);
        return pl_text("%.*s", (int)(after.at - c.end), c.end);
    }
    return NULL;
}

const char *pl_node_macros_for(const char *code) {
    static const char *const nodes[][3] = {{"ListNode", "next", "next"},
                                           {"TreeNode", "left", "right"}};
    const char *macros = "";
    for (size_t i = 0; i < PL_LENGTH(nodes); i++) {
        const char *name = nodes[i][0];
        if (!pl_code_mentions(code, name)) continue;
        const char *members = find_type(code, name);
        if (!members) macros = pl_text("%s#define PL_GIVES_%s\n", macros, name);
        if (!members ||
            (pl_code_mentions(members, "val") && pl_code_mentions(members, nodes[i][1]) &&
             pl_code_mentions(members, nodes[i][2])))
            macros = pl_text("%s#define PL_KNOWS_%s\n", macros, name);
    }
    return macros;
}

/* From an opening bracket: the number in it, or 0. */
static uint32_t bound_in(cursor c) {
    do next(&c);
    while (is(&c, "static") || is(&c, "const") || is(&c, "restrict"));
    uint32_t bound = (uint32_t)strtoul(c.at, NULL, 0);
    next(&c);
    return *c.at == ']' ? bound : 0;
}

/* From an opening parenthesis: the name in "(*name)", "" if that has none, or else NULL. */
static const char *name_behind_a_pointer(cursor c) {
    next(&c);
    if (*c.at != '*') return NULL;
    next(&c);
    return is_name(&c) ? text_of(&c) : "";
}

static bool is_the_name(const cursor *c, const pl_declared *so_far) {
    static const pl_names types = {{"int", "long", "short", "char", "signed", "unsigned", "float",
                                    "double", "bool", "_Bool", "void", "auto", "__int128"},
                                   13};
    bool is_qualified = *c->end == ':' || so_far->before[strlen(so_far->before) - 1] == ':';
    return is_name(c) && !is_qualified && !pl_names_have(&types, text_of(c));
}

static bool ends_in_a_node(const char *type) {
    return fnmatch("*Node?( const)", type, FNM_EXTMATCH) == 0;
}

/* By its spelling, since a parameter that is left to its default must not fail the build. */
static bool is_plainly_supported(const pl_declared *parameter) {
    static const char pattern[] =
        "+(?( )@(const|std|::|vector|string|<|>|&|int|long|short|signed|unsigned|char|bool|float|"
        "double|size_t|?(u)int+([0-9])_t|@(List|Tree)Node [*]))";
    return !*parameter->after && fnmatch(pattern, parameter->before, FNM_EXTMATCH) == 0;
}

/* Takes one parameter, up to its comma or its parenthesis. */
static void take_parameter(cursor *c, pl_definition *d) {
    static const pl_names qualifiers = {{"const", "volatile", "struct", "union", "enum", "restrict",
                                         "__restrict", "__restrict__", "std"},
                                        9};
    pl_declared own = {"", "", "", .line = c->line};
    bool typed = false, required = true, is_a_pointer = false;
    for (int angles = 0; *c->at && (angles > 0 || !strchr(",)", *c->at)); next(c)) {
        const char *token = text_of(c);
        const cursor opening = *c;
        angles += required * ((*token == '<') - (*token == '>'));
        required &= *token != '=';
        d->generic |= is(c, "auto");
        bool is_a_node = *token == '*' && ends_in_a_node(own.before);
        is_a_pointer |= required && angles == 0 && strchr("*[", *token) && !is_a_node;
        if (strchr("([{", *token)) skip_group(c);
        if (!required || is(c, "register") || is(c, "__attribute__")) continue;
        bool is_qualifier = pl_names_have(&qualifiers, token);
        if (*token == '(') {
            const char *name = name_behind_a_pointer(opening);
            own.is_compound |= name != NULL;
            if (name) own.name = name;
        } else if (*token == '[') {
            own.is_compound |= *own.after != '\0';
            own.after = "[]";
            own.bound = bound_in(opening);
        } else if (angles == 0 && typed && !*own.name && !is_qualifier && is_the_name(c, &own)) {
            own.name = token;
        } else if (!*own.name) {
            own.before = pl_join(own.before, *token == ':' ? "" : " ", token);
        }
        typed |= is_name_character(*token) && !is_qualifier;
    }
    bool is_none =
        !*own.before || *own.before == '.' || (strcmp(own.before, "void") == 0 && !own.is_compound);
    size_t place = d->count + d->optional;
    if (is_none || place == PL_MOST_PARAMETERS_DECLARED) return;
    d->parameters[place] = own;
    d->pointers |= required && is_a_pointer;
    d->count += required;
    d->optional += !required;
    d->passable +=
        d->passable == place && (required || (!d->pointers && is_plainly_supported(&own)));
}

static void take_parameters(cursor *c, pl_definition *d) {
    d->count = d->optional = d->passable = 0;
    d->pointers = false;
    do {
        next(c);
        take_parameter(c, d);
    } while (*c->at == ',');
}

void pl_declare_parameters(pl_definition *definition, const char *text) {
    take_parameters(&(cursor){.end = text, .line = definition->line}, definition);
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
        if (d->count < other->count || other->is_inherited) *other = *d;
        return;
    }
    pl_push(s->found, *d);
}

/* From the function's name. In a class a declaration will do, as its body may stand outside. */
static void take_function(search *s, pl_definition d) {
    cursor *c = &s->c;
    d.line = c->line;
    if (c->header) d.file = pl_text("%.*s", (int)strcspn(c->header, "\""), c->header);
    next(c);
    if (*c->at != '(') return;
    take_parameters(c, &d);
    while (*c->at && !strchr("{;", *c->at)) next(c);
    if (*c->at == '{' || *d.owner) add(s, &d);
}

static void inherit(search *s, const char *base, const char *heir, bool is_final) {
    for (size_t i = s->first, end = s->found->count; i < end; i++) {
        pl_definition d = s->found->items[i];
        if (strcmp(d.owner, base) != 0) continue;
        d.owner = heir;
        d.is_final = is_final;
        d.is_inherited = true;
        add(s, &d);
    }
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
        } else if (is_name(c) && kind == CLASS && strstr(name, "Solution")) {
            inherit(s, pl_text("%s::", text_of(c)), name, is_final);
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
