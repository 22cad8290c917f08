/* Searches from both ends, but reads the whole board only once the search has proved wide.
 *
 * It strides forward until the baseline would have spent as long as one pass over the board takes.
 * That pass lists the jumps by destination; where too many squares jump for that, backward
 * moves read the board instead. With far jumps the sides meet within a few thousand squares, and
 * reading is most of the time. With near jumps they do not, so the search has a budget, and leaves
 * the rest to the wave when that is spent. The baseline never goes backward, so beyond one more
 * reading, that side may spend only a share of what the other has. It loses to `stride` where the
 * forward side would have arrived soon after the reading. */
#define PL_NARROW
#include "solvers/common/lanes.h"
#include "solvers/snakes/search.h"
#include "solvers/snakes/sources.h"

/* What a step costs, in about the time of reading one square. */
enum {
    LINK_COST = 8,
    CHECK_COST = 4,
    MEETING_COST = 2,
    LANDING_COST = 32,
    FORWARD_COST = 20,
    BACKWARD_COST = 64,
    BACKWARD_SHARE = 8
};

/* A reading of the board compares each jump with this many runs of squares, at most. Each reaches
 * further back than it must, so that the next moves may need no reading of their own. */
enum { WINDOW = 4 * PL_DIE, MOST_WINDOWS = 32 };

typedef struct {
    pl_sources sources;
    uint64_t *near;  /* the squares within `moves` of the last */
    uint32_t *queue; /* the same in order; the frontier is from `head` up to `tail` */
    uint32_t head, tail, room;
    uint32_t *landings, landing_count; /* where the move being undone can have landed */
    /* The latest reading's windows, and the words in which it found a jump into one. */
    uint32_t windows[MOST_WINDOWS + 1], window_count;
    uint32_t *words, word_count;
    int32_t moves;
    bool next_reads; /* whether the next move needs a reading of its own */
    int64_t next_cost;
    int64_t budget, credit; /* what is left for both sides, and for this one */
} far_side;

static far_side lay_out_far_side(const pl_snakes *board, pl_arena *arena) {
    far_side f = {.room = pl_snakes_squares(board) / 32 + 256};
    f.near = pl_take(arena, pl_bitset_words(pl_snakes_squares(board)), sizeof *f.near);
    f.queue = pl_take(arena, f.room, sizeof *f.queue);
    f.landings = pl_take(arena, f.room, sizeof *f.landings);
    f.words = pl_take(arena, pl_bitset_words(pl_snakes_squares(board)), sizeof *f.words);
    f.sources = pl_sources_lay_out(board, arena);
    return f;
}

size_t PL_THIS_ISA(pl_snakes_meet_scratch)(const pl_snakes *board) {
    pl_arena arena = {NULL, 0};
    (void)lay_out_far_side(board, &arena);
    size_t for_wave = PL_THIS_ISA(pl_snakes_wave_scratch)(board);
    return arena.used > for_wave ? arena.used : for_wave;
}

/* Running out of room ends the attempt, as running out of budget does. */
static void append(far_side *f, uint32_t *list, uint32_t *count, uint32_t square) {
    if (*count < f->room)
        list[(*count)++] = square;
    else
        f->budget = 0;
}

static void find_landings_that_end_on(far_side *f, uint32_t square) {
    const pl_sources *sources = &f->sources;
    if (sources->board->jumps[square] < 0) append(f, f->landings, &f->landing_count, square);
    for (uint32_t number = sources->heads[square / 64] / 64; number && f->budget > 0;) {
        uint32_t link = sources->links[number];
        if (link % 64 == square % 64)
            append(f, f->landings, &f->landing_count, pl_sources_square(sources, number));
        number = link / 64;
        f->budget -= LINK_COST;
    }
}

/* Checks the squares from `first` up to `end` one by one. */
static void find_jumps_to_near(far_side *f, uint32_t first, uint32_t end) {
    f->budget -= (int64_t)CHECK_COST * (end - first);
    for (uint32_t square = first; square < end; square++) {
        /* The start stands in for no jump, and is not near before the sides have met. */
        int32_t jump = f->sources.board->jumps[square];
        if (pl_bit(f->near, jump < 0 ? 0 : (uint32_t)jump))
            append(f, f->landings, &f->landing_count, square);
    }
}

/* Covers the frontier with windows, and returns how many: MOST_WINDOWS + 1 if it cannot. The
 * queue holds each landing's squares from the highest down. */
static uint32_t cover_frontier(const far_side *f, uint32_t *windows) {
    uint32_t count = 0;
    for (uint32_t i = f->head; i < f->tail && count <= MOST_WINDOWS; i++)
        if (count == 0 || f->queue[i] - windows[count - 1] >= WINDOW)
            windows[count++] = f->queue[i] - (WINDOW - 1);
    return count;
}

PL_INLINE bool any_jump_into(const int32_t *jumps, const uint32_t *windows, uint32_t count) {
    pl_u32v least[2] = {~(pl_u32v){0}, ~(pl_u32v){0}};
    for (uint32_t i = 0; i < count; i++)
        for (size_t at = 0; at < 64 / PL_LANES_32; at++)
            least[at % 2] =
                pl_least(least[at % 2], (pl_u32v)pl_load(jumps + at * PL_LANES_32) - windows[i]);
    return pl_any((pl_u64v)(pl_least(least[0], least[1]) < WINDOW));
}

/* Reads the squares whose jumps are in no list. */
static void read_board(far_side *f) {
    const pl_snakes *board = f->sources.board;
    uint32_t count = f->window_count = cover_frontier(f, f->windows), found = 0;
    for (uint32_t turn = f->sources.words; turn < pl_snakes_squares(board) / 64; turn++) {
        uint32_t word = pl_word_at_turn(board, turn);
        pl_prefetch_word(board, word + PL_WORDS_AHEAD);
        if (count > MOST_WINDOWS ||
            any_jump_into(board->jumps + (size_t)64 * word, f->windows, count))
            f->words[found++] = word;
    }
    f->word_count = found;
}

/* Whether the frontier has left the latest reading's windows. */
static bool needs_reading(const far_side *f) {
    for (uint32_t i = f->head; i < f->tail; i++) {
        bool covered = false;
        for (uint32_t window = 0; window < f->window_count; window++)
            covered |= f->queue[i] - f->windows[window] < WINDOW;
        if (!covered) return true;
    }
    return false;
}

static void find_unlisted_landings(far_side *f) {
    uint32_t squares = pl_snakes_squares(f->sources.board);
    if (f->next_reads) read_board(f);
    for (uint32_t i = 0; i < f->word_count; i++)
        find_jumps_to_near(f, 64 * f->words[i], 64 * f->words[i] + 64);
    find_jumps_to_near(f, squares / 64 * 64, squares);
}

static int64_t forward_cost(const pl_search *s) {
    return (int64_t)FORWARD_COST * (pl_search_width(s) + 1);
}

static int64_t reading_cost(const far_side *f) {
    uint32_t unlisted = pl_snakes_squares(f->sources.board) - 64 * f->sources.words;
    int64_t windows = (f->tail - f->head) / PL_DIE;
    return unlisted / 16 * (3 + (windows < MOST_WINDOWS ? windows : MOST_WINDOWS));
}

static void plan_backward_move(far_side *f) {
    f->next_reads = needs_reading(f);
    f->next_cost = (int64_t)BACKWARD_COST * (f->tail - f->head);
    if (f->next_reads) f->next_cost += reading_cost(f);
}

/* Also pays for testing the forward frontier afterwards. */
static void move_backward(far_side *f, uint32_t forward_width) {
    int64_t before = f->budget;
    f->landing_count = 0;
    f->budget -= f->next_cost + (int64_t)MEETING_COST * forward_width;
    find_unlisted_landings(f);
    for (; f->head < f->tail; f->head++) find_landings_that_end_on(f, f->queue[f->head]);
    for (uint32_t i = 0; i < f->landing_count; i++)
        for (uint32_t roll = 1, landing = f->landings[i]; roll <= PL_DIE && roll <= landing; roll++)
            if (pl_bit_claim(f->near, landing - roll))
                append(f, f->queue, &f->tail, landing - roll);
    f->budget -= (int64_t)LANDING_COST * f->landing_count;
    f->credit -= before - f->budget;
    f->moves++;
    plan_backward_move(f);
}

static bool have_met(const pl_search *s, const far_side *f) {
    for (const uint32_t *square = s->head; square < s->tail; square++)
        if (pl_bit(f->near, *square)) return true;
    return false;
}

/* Returns false if the frontier has outgrown the queue. */
static bool move_forward(pl_search *s, far_side *f) {
    int64_t cost = forward_cost(s);
    if (!PL_THIS_ISA(pl_snakes_stride_on)(s, s->rolled + 1)) return false;
    f->budget -= cost;
    f->credit += cost / BACKWARD_SHARE;
    return true;
}

/* Grows the cheaper side. A backward move that ran out of budget is incomplete, but any meeting
 * that it finds is still the first. */
static void grow(pl_search *s, far_side *f) {
    if ((f->credit < 0 || forward_cost(s) < f->next_cost) && move_forward(s, f)) return;
    move_backward(f, pl_search_width(s));
    if (f->head == f->tail && f->budget > 0) s->answer = PL_NO_PATH;
}

static void search_from_both_ends(pl_search *s) {
    far_side f = lay_out_far_side(s->board, PL_ARENA_IN(s->scratch));
    f.budget = 4 * (int64_t)s->last + 16384; /* about what the wave takes for a whole board */
    f.credit = s->last;
    pl_sources_build(&f.sources);
    pl_bitset_clear(f.near, s->last + 1);
    pl_bit_set(f.near, s->last);
    f.queue[f.tail++] = s->last;
    plan_backward_move(&f);
    while (!pl_search_over(s) && f.budget > 0) {
        grow(s, &f);
        if (!pl_search_over(s) && have_met(s, &f)) s->answer = s->moves + f.moves;
    }
    s->states_from_end = f.tail;
}

/* Strides until a reading is paid for, and returns whether the search is still on and may be
 * growing. A frontier that keeps its width is as quick to follow from one end as from two. */
static bool outgrows_one_end(pl_search *s) {
    enum { TELLING_MOVES = 32, SQUARES_A_ROLL = 256 };
    uint32_t first_width = pl_search_width(s);
    int32_t first_move = s->moves;
    (void)PL_THIS_ISA(pl_snakes_stride_on)(s, s->last / SQUARES_A_ROLL);
    bool steady = s->moves - first_move >= TELLING_MOVES && pl_search_width(s) < 2 * first_width;
    return !pl_search_over(s) && !steady;
}

void PL_THIS_ISA(pl_snakes_meet_on)(pl_search *s) {
    if (outgrows_one_end(s)) search_from_both_ends(s);
}

static size_t workspace_bytes(const void *instance) {
    return pl_search_bytes(instance, pl_search_usual_room(instance)) +
           PL_THIS_ISA(pl_snakes_meet_scratch)(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    pl_search s = pl_search_start(instance, pl_search_usual_room(instance), workspace);
    PL_THIS_ISA(pl_snakes_meet_on)(&s);
    PL_THIS_ISA(pl_snakes_wave_on)(&s);
    return pl_search_answer(&s, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_meet) = {workspace_bytes, solve};
