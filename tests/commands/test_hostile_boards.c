/* Boards that are built against the changes of course in `auto`, judged by counted instructions. */
#include "solvers/snakes/snakes.h"
#include "tests/support/instances.h"
#include "tests/support/shell.h"

enum { SIDE = 512, SQUARES = SIDE * SIDE, WIDE_ROOM = 29 * PL_DIE };

/* A room is a run of jumps after a plain square. They all lead to the next room, so the rooms'
 * lengths are the widths of a search's levels. */
typedef struct {
    pl_snakes *board;
    int32_t room, length; /* the latest */
} builder;

static builder start_board(void) {
    pl_snakes *board = malloc(pl_snakes_bytes(SIDE));
    require(board, "out of memory");
    board->side = SIDE;
    for (int square = 0; square < SQUARES; square++) board->jumps[square] = PL_NO_JUMP;
    return (builder){board, 0, PL_DIE};
}

static void add_room(builder *b, int32_t room, int32_t length) {
    for (int32_t i = 0; i < b->length; i++)
        b->board->jumps[b->room + 1 + i] = room + i % (length / PL_DIE) * PL_DIE;
    b->room = room;
    b->length = length;
}

/* Also turns the last jump into the room aside, to a pocket whose six jumps lead to `then`. */
static void add_room_and_pocket(builder *b, int32_t room, int32_t length, int32_t pocket,
                                int32_t then) {
    int32_t last_jump = b->room + b->length;
    add_room(b, room, length);
    b->board->jumps[last_jump] = pocket;
    for (int32_t roll = 1; roll <= PL_DIE; roll++) b->board->jumps[pocket + roll] = then;
}

/* The first place from `room` on that is clear of other rooms. */
static int32_t clear_place(const builder *b, int32_t room, int32_t length) {
    for (int32_t square = room; square <= room + length + 1; square++)
        if (b->board->jumps[square] != PL_NO_JUMP) room = square + 1;
    return room;
}

static void assert_auto_keeps_up(pl_snakes *board) {
    FILE *file = fopen("board.jsonl", "w");
    require(file, "cannot write the board");
    pl_write_instance(generator_of("snakes"), board, NULL, file);
    assert_int_equal(fclose(file), 0);
    free(board);
    outcome got = expect(0, "puzzlelab bench --input board.jsonl --solver bfs-bitset,auto "
                            "--metric instructions --format csv --out run");
    assert_string_equal(columns(got.out, "solver"), "bfs-bitset;auto;");
    const char *counts = columns(got.out, "instructions");
    double by_baseline = strtod(counts, NULL), by_auto = strtod(strchr(counts, ';') + 1, NULL);
    require(by_auto > 0 && by_auto < 15 * by_baseline, "counted %s", counts);
}

/* Each move sends one ladder nearly twice as far as the last, which stretches the wave's band over
 * the board. A wide room now and then brings the wave back. */
TEST(scouts_that_stretch_the_band) {
    skip_if_sanitized();
    builder b = start_board();
    add_room(&b, PL_DIE + 1, 6 * PL_DIE);
    for (int32_t room = SQUARES - 40000; room < SQUARES - 6000; room += WIDE_ROOM + 1)
        add_room(&b, room, WIDE_ROOM);
    for (int32_t room = 64; room < SQUARES / 4;) {
        for (int32_t move = 0, reach = 1500; move < 16; move++) {
            int32_t length = move == 15 ? WIDE_ROOM : move == 14 ? 5 * PL_DIE : PL_DIE;
            room = clear_place(&b, room, length);
            int32_t pocket = clear_place(&b, room + reach, PL_DIE);
            if (move == 0)
                add_room(&b, room, length);
            else
                add_room_and_pocket(&b, room, length, pocket, move == 15 ? room : pocket);
            room += length + 1;
            if (move > 0) reach = reach * 19 / 10 + 1000;
            if (reach > SQUARES * 3 / 8) reach = SQUARES * 3 / 8;
        }
    }
    add_room(&b, SQUARES - 1 - PL_DIE, PL_DIE);
    assert_auto_keeps_up(b.board);
}

/* The backward side has many windows, while the forward side walks on a square at a time. */
TEST(a_long_walk_beside_many_ladders_to_the_end) {
    skip_if_sanitized();
    builder b = start_board();
    add_room(&b, PL_DIE + 1, 6 * PL_DIE);
    add_room(&b, 64, 36 * PL_DIE);
    int32_t room = 300, length = 120 * PL_DIE, pocket = SQUARES * 3 / 10;
    add_room(&b, room, length);
    for (int move = 0; move < 10; move++, pocket += 8) {
        room += length + 1;
        add_room_and_pocket(&b, room, length, pocket, room);
    }
    add_room(&b, pocket + 8, PL_DIE);
    for (int32_t i = 0; i < 50; i++) b.board->jumps[20000 + 100 * i] = i < 30 ? SQUARES - 1 : 19999;
    assert_auto_keeps_up(b.board);
}

RUN_TESTS(shell_test(scouts_that_stretch_the_band),
          shell_test(a_long_walk_beside_many_ladders_to_the_end))
