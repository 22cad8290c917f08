#include "bench/build/user_solver.h"

#include "bench/options/grid.h"
#include "bench/system/text.h"

static bool name_is_taken(const pl_user_solvers *user_solvers, size_t index) {
    const pl_user_solver *own = &user_solvers->items[index];
    for (size_t i = 0; i < index; i++)
        if (user_solvers->items[i].generator == own->generator &&
            strcmp(user_solvers->items[i].name, own->name) == 0)
            return true;
    return pl_solver_named(own->generator->puzzle, own->name) || strcmp(own->name, "all") == 0;
}

/* Rows are told apart by name, and two versions of one solution often have the same. */
static void settle_name(pl_user_solvers *user_solvers, size_t index) {
    pl_user_solver *user_solver = &user_solvers->items[index];
    pl_make_printable(user_solver->name);
    size_t length = strnlen(user_solver->name, sizeof user_solver->name - 16);
    user_solver->name[length] = '\0';
    for (int number = 2; name_is_taken(user_solvers, index); number++)
        snprintf(user_solver->name + length, 16, "-%d", number);
    user_solver->own_length = (int)length;
    user_solver->solver = (pl_solver){.name = user_solver->name, .role = PL_TEXTBOOK};
}

static bool add_source(pl_user_solvers *all, const char *file, const char *cflags,
                       const pl_point *point, bool sanitize, pl_arena *arena, pl_error *error) {
    size_t first = all->count;
    pl_user_solver own = {.file = file,
                          .cflags = pl_fill_command(cflags, &point->bindings, arena, error)};
    if (!own.cflags || !pl_check_keys_used(point, "--cflags", error) ||
        !pl_user_solvers_from_source(all, own, sanitize, error))
        return false;
    for (size_t i = first; *point->text && i < all->count; i++) {
        char *name = all->items[i].name;
        size_t length = strlen(name);
        snprintf(name + length, PL_NAME_BYTES - length, "[%s]", point->text);
        for (char *slash = name; (slash = strchr(slash, '/'));) *slash = '_';
    }
    return true;
}

bool pl_user_solvers_gather(pl_user_solvers *user_solvers, const pl_settings *flags, bool sanitize,
                            pl_arena *arena, pl_error *error) {
    const pl_words *sources = &flags->of[PL_OPTION_SOURCE], *plugins = &flags->of[PL_OPTION_PLUGIN];
    const char *cflags = pl_last_text(&flags->of[PL_OPTION_CFLAGS]);
    pl_grid varied;
    if (sources->count == 0 && cflags)
        return pl_fail(error, PL_BAD_INPUT,
                       "--cflags is for compiling a --source, and there is none");
    if (!cflags && flags->of[PL_OPTION_VARY].count > 0)
        return pl_fail(error, PL_BAD_INPUT, "--vary needs --command, --gbench or --cflags");
    if (!pl_grid_of(&flags->of[PL_OPTION_VARY], arena, &varied, error)) return false;
    for (size_t i = 0; i < sources->count * varied.count; i++)
        if (!add_source(user_solvers, sources->items[i / varied.count].text, cflags ? cflags : "",
                        &varied.points[i % varied.count], sanitize, arena, error))
            return false;
    for (size_t i = 0; i < plugins->count; i++)
        if (!pl_user_solvers_from_plugin(user_solvers,
                                         (pl_user_solver){.file = plugins->items[i].text}, error))
            return false;
    /* Only now, when the array has stopped moving. */
    for (size_t i = 0; i < user_solvers->count; i++) settle_name(user_solvers, i);
    return true;
}

const char *pl_skip_reason(const pl_user_solver *user_solver, const void *instance,
                           bool within_judge_limits) {
    if (!user_solver || !user_solver->signature) return NULL;
    const char *skip_reason = user_solver->signature->inexpressible
                                  ? user_solver->signature->inexpressible(instance)
                                  : NULL;
    return skip_reason || !within_judge_limits
               ? skip_reason
               : user_solver->generator->judge->beyond_limits(instance);
}
