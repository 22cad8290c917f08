#include "bench/guests/guest.h"

#include "bench/system/text.h"

static bool name_is_taken(const pl_guests *guests, size_t index) {
    const pl_guest *own = &guests->items[index];
    for (size_t i = 0; i < index; i++)
        if (guests->items[i].generator == own->generator &&
            strcmp(guests->items[i].name, own->name) == 0)
            return true;
    return pl_solver_named(own->generator->puzzle, own->name) || strcmp(own->name, "all") == 0;
}

/* Rows are told apart by name, and two versions of one solution often have the same. */
static void settle_name(pl_guests *guests, size_t index) {
    pl_guest *guest = &guests->items[index];
    pl_make_printable(guest->name);
    size_t length = strnlen(guest->name, sizeof guest->name - 16);
    guest->name[length] = '\0';
    for (int number = 2; name_is_taken(guests, index); number++)
        snprintf(guest->name + length, 16, "-%d", number);
    guest->own_length = (int)length;
    guest->solver = (pl_solver){.name = guest->name, .role = PL_TEXTBOOK};
}

bool pl_guests_gather(pl_guests *guests, const pl_settings *flags, bool sanitize, pl_error *error) {
    const pl_words *sources = &flags->of[PL_OPTION_SOURCE], *plugins = &flags->of[PL_OPTION_PLUGIN];
    if (sources->count == 0 && flags->of[PL_OPTION_CFLAGS].count > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "--cflags is for compiling a --source, and there is none");
    for (size_t i = 0; i < sources->count; i++)
        if (!pl_guests_from_source(guests,
                                   (pl_guest){.file = sources->items[i].text, .flags = flags},
                                   sanitize, error))
            return false;
    for (size_t i = 0; i < plugins->count; i++)
        if (!pl_guests_from_plugin(
                guests, (pl_guest){.file = plugins->items[i].text, .flags = flags}, error))
            return false;
    /* Only now, when the array has stopped moving. */
    for (size_t i = 0; i < guests->count; i++) settle_name(guests, i);
    return true;
}

const char *pl_guest_excuse(const pl_guest *guest, const void *instance, bool within_judge_limits) {
    if (!guest || !guest->signature) return NULL;
    const char *excuse =
        guest->signature->inexpressible ? guest->signature->inexpressible(instance) : NULL;
    return excuse || !within_judge_limits ? excuse
                                          : guest->generator->judge->beyond_limits(instance);
}
