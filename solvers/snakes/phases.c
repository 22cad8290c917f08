/* Walks back over the jumps alone, carrying what the rest of the way costs.
 *
 * Between two jumps, six squares further back cost one move more. Dividing a square by six gives
 * its sixth and, as the remainder, its phase. The moves from a square plus its sixth are then the
 * same for all squares of a phase along the stretch, so six such costs describe it, and they fit
 * one vector. A jump changes them in two ways. It denies one phase its full roll, which falls back
 * on the nearest plain square before the jump. And it offers every phase what its own end costs.
 *
 * What a snake's end costs is not known until the walk has passed it, so the walk is repeated until
 * no offer gets better. It wins where jumps are few or short. It gives up on a board that a plain
 * search might leave early: one with six jumps in a row, or a ladder longer than expected. */
#include "solvers/common/eight.h"
#include "solvers/common/masks.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/words.h"

enum { MOST_JUMPS = 320, ROOM = MOST_JUMPS + 16, MARGIN = 16, MOST_WALKS = 8, FAR_OFF = 1 << 13 };

typedef pl_i16x8 costs;

/* What a jump does to the costs, by its phase and by how many jumps stand right before it. */
typedef struct {
    _Alignas(64) costs from; /* the lane that each phase takes its cost from */
    costs added;             /* 1 if that lane's square lies in the sixth before the jump's own */
    costs further;           /* 1 for the phases that a roll to the jump leaves in its own sixth */
} effect;

/* The two spare lanes copy what the jump's own phase does, and are never offered anything. */
#define LANES(value, phase, run, spare)                                                            \
    {                                                                                              \
        value(0, phase, run), value(1, phase, run), value(2, phase, run), value(3, phase, run),    \
            value(4, phase, run), value(5, phase, run), spare, spare                               \
    }
#define FROM(own, phase, run) PL_LANE((own) == (phase) ? ((own) + 5 - (run)) % 6 : (own))
#define ADDED(own, phase, run) ((own) == (phase) && (run) >= (phase))
#define FURTHER(own, phase, run) ((own) < (phase))
#define EFFECT(phase, run)                                                                         \
    {                                                                                              \
        LANES(FROM, phase, run, FROM(phase, phase, run)), LANES(ADDED, phase, run, 0),             \
            LANES(FURTHER, phase, run, FAR_OFF)                                                    \
    }
#define EFFECTS(run)                                                                               \
    EFFECT(0, run), EFFECT(1, run), EFFECT(2, run), EFFECT(3, run), EFFECT(4, run), EFFECT(5, run)
static const effect effects[] = {EFFECTS(0), EFFECTS(1), EFFECTS(2), EFFECTS(3), EFFECTS(4)};

typedef struct {
    uint64_t words[PL_MEDIUM_BOARD / 64];
    uint32_t before[PL_MEDIUM_BOARD / 64]; /* jumps before each word */
    size_t count;
    /* For each jump. */
    _Alignas(PL_VECTOR_BYTES) uint32_t to[ROOM];
    uint32_t effect[ROOM];                   /* in bytes */
    uint32_t end[ROOM];                      /* where its end's cost is, among all of `stretches` */
    uint32_t sixths[ROOM];                   /* its own less its end's, in both halves */
    uint32_t margin_and_from[MARGIN + ROOM]; /* its square; the first has none right before it */
    union {
        costs stretches[ROOM]; /* of the squares between the jump before and this one */
        int16_t cost[8 * ROOM];
    };
} route;

/* Returns false if there are more than `most`. */
PL_INLINE bool list_jumps(const pl_snakes *board, uint32_t most, route *r) {
    uint32_t count = 0, *from = r->margin_and_from + MARGIN;
    memset(r->margin_and_from, 0x7f, MARGIN * sizeof *from);
    for (uint32_t word = 0; 64 * word < pl_snakes_squares(board); word++) {
        r->words[word] = pl_jumps_in_word(board, word);
        r->before[word] = count;
        count += (uint32_t)__builtin_popcountll(r->words[word]);
    }
    if (count > most) return false;
    for (uint32_t word = 0; count > 0 && 64 * word < pl_snakes_squares(board); word++)
        pl_list_bits(from + r->before[word], 64 * word, r->words[word]);
    for (size_t i = 0; i < count; i++) {
        uint32_t to = r->to[i] = (uint32_t)board->jumps[from[i]];
        r->end[i] = r->before[to / 64] +
                    (uint32_t)__builtin_popcountll(r->words[to / 64] << (63 - to % 64));
    }
    r->count = count;
    return true;
}

/* Exact on a medium board. */
PL_INLINE pl_u32v sixths_of(pl_u32v squares) {
    return squares * 10923 >> 16;
}

/* Returns false at six jumps in a row, or at a ladder that is too long. */
PL_INLINE bool describe_jumps(uint32_t longest_ladder, route *r) {
    pl_i32v unsuited = {0};
    for (size_t i = 0; i < r->count; i += PL_LANES_32) {
        const uint32_t *listed = r->margin_and_from + MARGIN + i;
        pl_u32v from = (pl_u32v)pl_load(listed), to = (pl_u32v)pl_load(r->to + i), run = {0};
        PL_EACH (back, PL_DIE - 1)
            run -= (pl_u32v)((pl_u32v)pl_load(listed - 1 - back) == from - 1 - (uint32_t)back);
        pl_u32v own = sixths_of(from), its = sixths_of(to), gap = (own - its) & 0xffff;
        pl_u32v phase = from - own * PL_DIE, its_phase = to - its * PL_DIE;
        pl_store(r->effect + i, (pl_u64v)((run * PL_DIE + phase) * (uint32_t)sizeof(effect)));
        pl_store(r->end + i, (pl_u64v)((pl_u32v)pl_load(r->end + i) * 8 + its_phase));
        pl_store(r->sixths + i, (pl_u64v)(gap | gap << 16));
        PL_EACH (part, 4)
            pl_store(r->stretches + i + part * PL_LANES_32 / 4, (pl_u64v)((pl_i16v){0} + FAR_OFF));
        unsuited |= ((run == PL_DIE - 1) | ((pl_i32v)(to - from) > (int32_t)longest_ladder)) &
                    ((pl_i32v)pl_lane_numbers() < (int32_t)(r->count - i));
    }
    return !pl_signs(unsuited);
}

PL_INLINE const effect *effect_of(const route *r, size_t i) {
    return (const effect *)((const char *)effects + r->effect[i]);
}

PL_INLINE costs offer_of(const route *r, size_t i) {
    typedef uint32_t pairs __attribute__((vector_size(16)));
    return (costs)((pairs){0} + r->sixths[i]) + effect_of(r, i)->further + r->cost[r->end[i]];
}

/* Over the first `count` jumps. */
PL_INLINE void walk_back(route *r, size_t count) {
    costs now = r->stretches[count];
#pragma GCC unroll 2
    for (size_t i = count; i-- > 0;) {
        const effect *e = effect_of(r, i);
        costs rolling = pl_copy_lane(now, e->from) + e->added;
        r->stretches[i] = now = pl_least_i16x8(rolling, offer_of(r, i));
    }
}

/* How many jumps lie up to the last whose offer has got better than what was taken there. */
PL_INLINE size_t unsettled(const route *r) {
    size_t count = r->count;
    while (count > 0 && !pl_any_less_i16x8(offer_of(r, count - 1), r->stretches[count - 1]))
        count--;
    return count;
}

int32_t PL_THIS_ISA(pl_snakes_walk_phases)(const pl_snakes *board, uint32_t longest_ladder,
                                           uint64_t *states) {
    uint32_t last = pl_snakes_squares(board) - 1;
    /* Only short ladders make the baseline cross the whole board, which pays for many jumps. */
    uint32_t most = longest_ladder < last ? MOST_JUMPS : 16 + last / 32;
    route r;
    if (!list_jumps(board, most, &r) || !describe_jumps(longest_ladder, &r))
        return PL_SNAKES_GAVE_UP;
    r.stretches[r.count] = effects[last % PL_DIE].further + (int16_t)(last / PL_DIE);
    for (size_t walked = 0, count = r.count; count > 0; count = unsettled(&r)) {
        walked += count;
        if (walked > MOST_WALKS * r.count) return PL_SNAKES_GAVE_UP;
        walk_back(&r, count);
    }
    if (states) *states = r.count;
    return r.stretches[board->jumps[0] >= 0][0];
}
