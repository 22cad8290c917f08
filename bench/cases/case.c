#include "bench/cases/case.h"

#include "bench/system/text.h"

size_t pl_row_count(const pl_case *c) {
    size_t count = c->variants.count;
    return count - (count > 0 && c->variants.items[count - 1].floor);
}

const char *pl_variant_isa(const pl_variant *variant) {
    return variant->solver ? pl_isa_name(variant->isa) : "";
}

bool pl_has_namesake(const pl_case *c, const pl_variant *variant) {
    for (size_t i = 0; i < pl_row_count(c); i++)
        if (c->variants.items[i].isa != variant->isa &&
            strcmp(c->variants.items[i].name, variant->name) == 0)
            return true;
    return false;
}

const char *pl_name_benchmark(const pl_case *c, const char *solver, const char *isa) {
    const char *seed = *c->seed && strcmp(c->seed, "1") != 0 ? pl_text("seed=%s", c->seed) : "";
    const char *const parts[] = {c->puzzle, c->family, c->size, c->params, seed, solver, isa};
    const char *name = "";
    for (size_t i = 0; i < PL_LENGTH(parts); i++) name = pl_join(name, "/", parts[i]);
    char *mended = pl_copy_of(name);
    pl_mend_utf8(mended);
    return mended;
}

size_t pl_explained_count(const pl_case *c) {
    size_t count = 0;
    for (size_t i = 0; i < c->variants.count; i++) count += c->variants.items[i].explained;
    return count;
}

bool pl_isa_named(const char *name, pl_isa *isa, pl_error *error) {
    pl_names valid = {0};
    for (*isa = 0; *isa < PL_ISA_COUNT; ++*isa) {
        pl_names_add(&valid, pl_isa_name(*isa));
        if (strcmp(name, pl_isa_name(*isa)) != 0) continue;
        return pl_isa_available(*isa) ||
               pl_fail(error, PL_CANNOT_RUN, "%s is not available: %s; the best here is %s", name,
                       pl_isa_built(*isa) ? "this CPU lacks it" : "this build has no code for it",
                       pl_isa_name(pl_isa_best()));
    }
    return pl_fail_unknown(error, "instruction set", name, &valid);
}
