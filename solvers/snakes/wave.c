/* Breadth-first search that rolls from a whole level at once, as a bitset.
 *
 * Smearing the reached squares one to six bits forward gives every landing, a vector of squares
 * (a block) at a time. New landings without a jump are reached as they are, and only those with
 * one are handled singly. A move sweeps the band of blocks in which the move before it ended, so
 * this wins where jumps are short and the band is crowded. While the band is nearly empty, it
 * strides instead. A board that fits in registers goes to small_wave.c. */
#define PL_NARROW
#include "solvers/snakes/moves.h"
#include "solvers/snakes/search.h"
#include "solvers/snakes/words.h"

enum { BLOCK_WORDS = PL_LANES_64, BLOCK_SQUARES = 64 * BLOCK_WORDS, BATCH_WORDS = 256 };

/* In moves and in rolls: long enough to pay for a change between sweeping and striding. */
enum { SWEEPING_TURN = 8, STRIDING_TURN = 1024 };

typedef struct {
    const pl_snakes *board;
    uint64_t *reached, *landed, *has_jump;
    uint64_t *landings; /* of the latest move, within the band that it swept */
    /* Those with a jump still to take, as words and their first squares; and where they lead. */
    uint64_t *jumping;
    uint32_t *jumping_from, *destinations;
    bool *ready; /* by block: whether `landed` and `has_jump` are filled in */
} wave;

static wave lay_out_wave(const pl_snakes *board, pl_arena *arena) {
    size_t words = pl_search_words(board), batch = words < BATCH_WORDS ? words : BATCH_WORDS;
    wave w = {.board = board};
    w.landed = pl_take(arena, words, sizeof *w.landed);
    w.has_jump = pl_take(arena, words, sizeof *w.has_jump);
    w.landings = pl_take(arena, words, sizeof *w.landings);
    w.ready = pl_take(arena, words / BLOCK_WORDS, sizeof *w.ready);
    w.jumping = pl_take(arena, batch, sizeof *w.jumping);
    w.jumping_from = pl_take(arena, batch, sizeof *w.jumping_from);
    w.destinations = pl_take(arena, 64 * batch, sizeof *w.destinations);
    return w;
}

size_t PL_THIS_ISA(pl_snakes_wave_scratch)(const pl_snakes *board) {
    pl_arena arena = {NULL, 0};
    (void)lay_out_wave(board, &arena);
    return arena.used;
}

/* Words, from `first` up to `end`, that make whole blocks. */
typedef struct {
    uint32_t first, end;
} band;

/* The band that holds every landing from these squares. */
PL_INLINE band band_after(const wave *w, pl_span from) {
    uint32_t furthest = pl_furthest_landing(from.high, pl_snakes_squares(w->board) - 1);
    return (band){from.low / BLOCK_SQUARES * BLOCK_WORDS,
                  (furthest / BLOCK_SQUARES + 1) * BLOCK_WORDS};
}

/* The board is read no further than the search goes. */
PL_INLINE void make_ready(const wave *w, uint32_t first) {
    w->ready[first / BLOCK_WORDS] = true;
    for (uint32_t word = first; word < first + BLOCK_WORDS; word++) {
        pl_prefetch_word(w->board, word + 4 * PL_WORDS_AHEAD);
        w->has_jump[word] = pl_jumps_in_word(w->board, word);
        w->landed[word] = 0;
    }
}

/* Finds the band's new landings, and reaches the plain ones. A roll past the last square needs no
 * mask: a shorter one from the same square ends the search. */
PL_INLINE void roll(const wave *w, band b) {
    pl_u64v before = {0};
    for (size_t word = b.first; word < b.end; word += BLOCK_WORDS) {
        if (!w->ready[word / BLOCK_WORDS]) make_ready(w, (uint32_t)word);
        pl_u64v own = pl_load(w->reached + word), landed = pl_load(w->landed + word);
        pl_u64v landings = pl_rolls_from(before, own) & ~landed;
        pl_store(w->landings + word, landings);
        pl_store(w->landed + word, landed | landings);
        pl_store(w->reached + word, own | (landings & ~pl_load(w->has_jump + word)));
        before = own;
    }
}

/* Drops the blocks at either end that have no landing. */
PL_INLINE band trim(const wave *w, band b) {
    while (b.first < b.end && !pl_any(pl_load(w->landings + b.first))) b.first += BLOCK_WORDS;
    while (b.first < b.end && !pl_any(pl_load(w->landings + b.end - BLOCK_WORDS)))
        b.end -= BLOCK_WORDS;
    return b;
}

/* Appends without a branch, and returns the new count. */
PL_INLINE size_t note_jumping(const wave *w, size_t count, uint32_t first, uint64_t landings) {
    w->jumping[count] = landings;
    w->jumping_from[count] = first;
    return count + (landings != 0);
}

/* Lists where the band's jumping landings lead, and returns how many there are. It takes one from
 * each word in a round, since a loop over a word's few would be mispredicted. */
PL_INLINE size_t collect_destinations(const wave *w, band b) {
    size_t count = 0, found = 0;
    for (uint32_t block = b.first; block < b.end; block += BLOCK_WORDS)
        for (size_t i = 0, word = block; i < BLOCK_WORDS; i++, word++)
            count =
                note_jumping(w, count, 64 * (uint32_t)word, w->landings[word] & w->has_jump[word]);
    while (count > 0) {
        size_t round = count;
        count = 0;
        for (size_t i = 0; i < round; i++) {
            uint64_t landings = w->jumping[i];
            uint32_t first = w->jumping_from[i];
            w->destinations[found++] =
                (uint32_t)w->board->jumps[first + (uint32_t)__builtin_ctzll(landings)];
            count = note_jumping(w, count, first, landings & (landings - 1));
        }
    }
    return found;
}

/* Whether the next band would be far wider than this one. */
PL_INLINE bool leaps(band b, pl_span ends) {
    return ends.high - ends.low > 2 * 64 * (b.end - b.first) + 8 * BLOCK_SQUARES;
}

/* Returns a span that holds the ends of the move, those without a jump included. */
PL_INLINE pl_span take_jumps(const wave *w, band b) {
    pl_span ends = {64 * b.first, 64 * b.end - 1};
    for (uint32_t first = b.first; first < b.end; first += BATCH_WORDS) {
        band batch = {first, first + BATCH_WORDS < b.end ? first + BATCH_WORDS : b.end};
        size_t count = collect_destinations(w, batch);
        pl_span all = ends;
        for (size_t i = 0; i < count; i++) pl_span_include(&all, w->destinations[i]);
        if (!leaps(b, all)) ends = all;
        /* One that was reached before has been rolled from, however far off it lies. */
        for (size_t i = 0; leaps(b, all) && i < count; i++)
            if (!pl_bit(w->reached, w->destinations[i])) pl_span_include(&ends, w->destinations[i]);
        for (size_t i = 0; i < count; i++) pl_bit_set(w->reached, w->destinations[i]);
    }
    return ends;
}

/* The widest frontier that is quicker to stride from than to sweep. */
static uint32_t thin_for(pl_span span) {
    return 3 + (span.high - span.low) / 512;
}

/* Lists the ends of the latest move as the frontier, unless there are more than `most`. */
static bool hand_back(const wave *w, band b, uint32_t most, pl_search *s) {
    uint32_t width = 0;
    for (uint32_t word = b.first; word < b.end; word++) {
        for (uint64_t landings = w->landings[word]; landings; landings &= landings - 1) {
            if (width == most) return false;
            uint32_t landing = 64 * word + (uint32_t)__builtin_ctzll(landings);
            s->frontier[width++] = pl_after_landing(w->board, landing);
        }
    }
    s->width = width;
    return true;
}

/* Sweeps until the search is over or its frontier is thin. */
static void sweep(const wave *shared, pl_search *s, pl_span ends) {
    wave w = *shared;
    for (uint32_t moves = 1;; moves++) {
        band b = band_after(&w, ends);

        roll(&w, b);
        b = trim(&w, b);
        ends = take_jumps(&w, b);
        s->moves++;
        if (pl_search_arrived(s)) break;
        /* No band is swept unless a move not long before had landings to pay for it, and each
         * square is landed on once. So the time is linear. */

        bool time_to_look = moves % SWEEPING_TURN == 0 || b.first == b.end || leaps(b, ends);
        if (time_to_look && hand_back(&w, b, thin_for(ends) + PL_DIE / 2, s)) break;
    }
}

void PL_THIS_ISA(pl_snakes_wave_on)(pl_search *s) {
    wave w = lay_out_wave(s->board, PL_ARENA_IN(s->scratch));
    w.reached = s->reached;
    if (!pl_search_over(s)) memset(w.ready, false, pl_search_words(s->board) / BLOCK_WORDS);
    while (!pl_search_over(s)) {
        pl_span frontier = pl_search_span(s);
        if (s->width <= thin_for(frontier)) {
            PL_THIS_ISA(pl_snakes_stride_on)(s, thin_for(frontier), s->rolled + STRIDING_TURN);
        } else {
            sweep(&w, s, frontier);
            /* A sweep hands back every landing, and one stride prunes them. */
            PL_THIS_ISA(pl_snakes_stride_on)(s, s->width, s->rolled + 1);
        }
    }
}

static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_usual_room(instance)) +
           PL_THIS_ISA(pl_snakes_wave_scratch)(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    if (pl_snakes_squares(instance) <= PL_SMALL_BOARD)
        return PL_THIS_ISA(pl_snakes_small_wave)(instance, states);
    pl_search s = pl_search_start(instance, pl_search_usual_room(instance), workspace);
    PL_THIS_ISA(pl_snakes_wave_on)(&s);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_wave) = {workspace_bytes, solve};
