/* Breadth-first search that rolls from a whole level at once, as a bitset.
 *
 * Smearing the reached squares one to six bits forward gives every landing, a vector of squares
 * (a block) at a time. New landings without a jump are reached as they are, and only those with
 * one are handled singly. A move sweeps the band of blocks in which the move before it ended, so
 * this wins where jumps are a few hundred to a few thousand squares long, and the band is crowded.
 * While the band is nearly empty, it strides instead. With far jumps the band is the whole board,
 * and it loses to `meet`. */
#include "solvers/common/masks.h"
#include "solvers/snakes/moves.h"
#include "solvers/snakes/search.h"
#include "solvers/snakes/words.h"

enum { BLOCK_WORDS = PL_LANES_64, BLOCK_SQUARES = 64 * BLOCK_WORDS, BATCH_WORDS = 256 };

/* In words swept: what a move costs beside its band, and what a landing pays for. */
enum { WORDS_A_MOVE = 32, WORDS_A_LANDING = 32 };

/* In rolls: what pays for a change between sweeping and striding, and for each word covered. */
enum { STRIDING_TURN = 8192, ROLLS_A_WORD = 4 };

typedef struct {
    const pl_snakes *board;
    uint64_t *shared_landed; /* the search's own, of which `landed` is a denser copy */
    uint64_t *reached, *landed, *has_jump;
    uint64_t *landings; /* of the latest move, within the band that it swept */
    uint32_t *listed;   /* some of those that jump, and then where they lead */
    bool *ready;        /* by block: whether `landed` and `has_jump` are filled in */
} wave;

static size_t blocks_of(const pl_snakes *board) {
    return pl_snakes_squares(board) / BLOCK_SQUARES + 1;
}

static wave lay_out_wave(const pl_snakes *board, pl_arena *arena) {
    size_t words = blocks_of(board) * BLOCK_WORDS;
    wave w = {.board = board};
    w.reached = pl_take(arena, words, sizeof *w.reached);
    w.landed = pl_take(arena, words, sizeof *w.landed);
    w.has_jump = pl_take(arena, words, sizeof *w.has_jump);
    w.landings = pl_take(arena, words, sizeof *w.landings);
    w.ready = pl_take(arena, blocks_of(board), sizeof *w.ready);
    w.listed = pl_take(arena, 64 * (words < BATCH_WORDS ? words : BATCH_WORDS) + PL_LANES_32,
                       sizeof *w.listed);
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
PL_INLINE void make_ready(const wave *w, size_t first) {
    w->ready[first / BLOCK_WORDS] = true;
    for (size_t word = first; word < first + BLOCK_WORDS; word++) {
        pl_prefetch_word(w->board, (uint32_t)word + 8 * PL_WORDS_AHEAD);
        w->has_jump[word] = pl_jumps_in_word(w->board, (uint32_t)word);
    }
    for (size_t word = first; word < first + BLOCK_WORDS; word++)
        w->landed[word] = w->shared_landed[2 * word] | w->shared_landed[2 * word + 1] << 32;
}

/* Tells the strides of the landings in a band. */
static void share_landings(const wave *w, band b) {
    for (size_t word = b.first; word < b.end; word++) {
        w->shared_landed[2 * word] |= w->landed[word];
        w->shared_landed[2 * word + 1] |= w->landed[word] >> 32;
    }
}

/* Finds the band's new landings, and reaches the plain ones. A roll past the last square needs no
 * mask: a shorter one from the same square ends the search. */
PL_INLINE void roll(const wave *w, band b) {
    pl_u64v before = {0};
    for (size_t word = b.first; word < b.end; word += BLOCK_WORDS) {
        if (!w->ready[word / BLOCK_WORDS]) make_ready(w, word);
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

/* Landings with a jump still to take, in pieces of 32 squares. */
typedef struct {
    uint32_t bits[2 * BATCH_WORDS + PL_LANES_32], firsts[2 * BATCH_WORDS + PL_LANES_32];
} pieces;

/* Appends those that are not empty, and returns the new count. */
PL_INLINE size_t keep_pieces(pieces *p, size_t count, pl_u32v bits, pl_u32v firsts) {
    uint32_t kept = pl_signs((pl_i32v)(bits | -bits));
    (void)pl_pack(p->bits + count, bits, kept);
    return count + pl_pack(p->firsts + count, firsts, kept);
}

/* The place of each lane's one bit, which is its exponent as a real number. */
PL_INLINE pl_u32v places_of(pl_u32v bits) {
    return ((pl_u32v) __builtin_convertvector((pl_i32v)bits, pl_f32v) << 1 >> 24) - 127;
}

/* Lists where the band's jumping landings lead, and returns how many there are. It takes one from
 * each piece in a round, since a loop over a piece's few would be mispredicted. */
PL_INLINE size_t list_destinations(const wave *w, band b) {
    uint32_t *restrict listed = w->listed;
    pieces p;
    size_t count = 0, found = 0;
    for (uint32_t word = b.first; word < b.end; word += BLOCK_WORDS)
        count = keep_pieces(&p, count,
                            (pl_u32v)(pl_load(w->landings + word) & pl_load(w->has_jump + word)),
                            64 * word + 32 * pl_lane_numbers());
    while (count > 0) {
        size_t round = count;
        count = 0;
        pl_store(p.bits + round, (pl_u64v){0});
        for (size_t i = 0; i < round; i += PL_LANES_32) {
            pl_u32v bits = (pl_u32v)pl_load(p.bits + i), firsts = (pl_u32v)pl_load(p.firsts + i);
            pl_store(listed + found + i, (pl_u64v)(firsts + places_of(bits & -bits)));
            count = keep_pieces(&p, count, bits & (bits - 1), firsts);
        }
        found += round;
    }
    for (size_t i = 0; i < found; i++) listed[i] = (uint32_t)w->board->jumps[listed[i]];
    return found;
}

/* Whether the next band would be far wider than this one. */
PL_INLINE bool leaps(band b, pl_span ends) {
    return ends.high - ends.low > 2 * 64 * (b.end - b.first) + 2048;
}

/* Returns a span that holds the ends of the move, those without a jump included. */
PL_INLINE pl_span take_jumps(const wave *w, band b) {
    pl_span ends = {64 * b.first, 64 * b.end - 1};
    for (uint32_t first = b.first; first < b.end; first += BATCH_WORDS) {
        band batch = {first, first + BATCH_WORDS < b.end ? first + BATCH_WORDS : b.end};
        size_t count = list_destinations(w, batch);
        pl_span all = ends;
        for (size_t i = 0; i < count; i++) pl_span_include(&all, w->listed[i]);
        if (!leaps(b, all)) ends = all;
        /* One that was reached before has been rolled from, however far off it lies. */
        for (size_t i = 0; leaps(b, all) && i < count; i++)
            if (!pl_bit(w->reached, w->listed[i])) pl_span_include(&ends, w->listed[i]);
        pl_bits_set(w->reached, w->listed, count);
    }
    return ends;
}

/* The widest frontier that is quicker to stride from than to sweep. */
static uint32_t thin_for(pl_span span) {
    return 112 + (span.high - span.low) / 128;
}

/* Lists the ends of the latest move as the frontier. */
static void hand_back(const wave *w, band b, pl_search *s) {
    s->head = s->tail = s->queue;
    for (uint32_t word = b.first; word < b.end; word++)
        for (uint64_t left = w->landings[word]; left; left &= left - 1)
            *s->tail++ = pl_after_landing(w->board, 64 * word + (uint32_t)__builtin_ctzll(left));
    if (s->head == s->tail) s->answer = PL_NO_PATH;
    pl_search_conclude(s, s->tail);
}

/* Sweeps until the search is over or its frontier is thin, and returns the band that it covered.
 * Now and then it counts a move's landings, and goes on for only as many words as they pay for.
 * Each square is landed on once, so the time is linear. */
static band sweep(const wave w, pl_search *s) {
    memset(w.ready, false, blocks_of(w.board));
    pl_bits_set(w.reached, s->head, pl_search_width(s));
    pl_span ends = pl_search_span(s);
    band covered = band_after(&w, ends);
    int64_t paid_words = (int64_t)WORDS_A_LANDING * pl_search_width(s);
    for (;;) {
        band b = band_after(&w, ends);
        covered.first = b.first < covered.first ? b.first : covered.first;
        covered.end = b.end > covered.end ? b.end : covered.end;
        paid_words -= WORDS_A_MOVE + (b.end - b.first);
        roll(&w, b);
        b = trim(&w, b);
        ends = take_jumps(&w, b);
        s->moves++;
        if (pl_bit(w.reached, s->last)) {
            s->answer = s->moves;
            return covered;
        }
        if (paid_words > 0 && b.first < b.end && !leaps(b, ends)) continue;
        uint64_t landings = pl_bitset_count(w.landings + b.first, (size_t)64 * (b.end - b.first));
        if (landings <= thin_for(ends)) {
            hand_back(&w, b, s);
            return covered;
        }
        paid_words = WORDS_A_LANDING * (int64_t)landings;
    }
}

/* Strides for as long as the frontier is thin, and returns whether the search is still on. */
static bool outgrows_strides(pl_search *s) {
    bool thin = true;
    while (thin && !pl_search_over(s))
        thin = pl_search_width(s) <= thin_for(pl_search_span(s)) &&
               PL_THIS_ISA(pl_snakes_stride_on)(s, s->rolled + STRIDING_TURN);
    return !pl_search_over(s);
}

void PL_THIS_ISA(pl_snakes_wave_on)(pl_search *s) {
    if (!outgrows_strides(s)) return;
    wave w = lay_out_wave(s->board, PL_ARENA_IN(s->scratch));
    w.shared_landed = s->landed;
    pl_bitset_clear(w.reached, blocks_of(s->board) * BLOCK_SQUARES);
    do {
        band covered = sweep(w, s);
        share_landings(&w, covered);
        /* The next sweep clears `ready` and may read those words again, which strides pay for
         * first. */
        uint32_t owed =
            (uint32_t)blocks_of(s->board) / 16 + ROLLS_A_WORD * (covered.end - covered.first);
        (void)PL_THIS_ISA(pl_snakes_stride_on)(s, s->rolled + STRIDING_TURN + owed);
    } while (outgrows_strides(s));
}

static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_usual_room(instance)) +
           PL_THIS_ISA(pl_snakes_wave_scratch)(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    pl_search s = pl_search_start(instance, pl_search_usual_room(instance), workspace);
    PL_THIS_ISA(pl_snakes_wave_on)(&s);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_wave) = {workspace_bytes, solve};
