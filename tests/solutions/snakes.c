/* Its arrays hold the judge's largest board and no more, and a helper has another puzzle's name. */
#ifdef OFF_BY_ONE
enum { PLACES = 400 };
#else
enum { PLACES = 401 };
#endif

static int minCost(int a, int b) {
    return a < b ? a : b;
}

int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int n = boardColSize[boardSize - 1], moves[PLACES], queue[PLACES], head = 0, tail = 0;
    memset(moves, -1, sizeof moves);
    moves[queue[tail++] = 1] = 0;
    while (head < tail) {
        int from = queue[head++];
        for (int to = from + 1; to <= minCost(from + 6, n * n); to++) {
            int row = (to - 1) / n, column = (to - 1) % n;
            int jump = board[n - 1 - row][row % 2 ? n - 1 - column : column];
            int next = jump < 0 ? to : jump;
#ifdef NEVER_DOWN
            if (next < to) continue;
#endif
            if (moves[next] < 0) moves[queue[tail++] = next] = moves[from] + 1;
        }
    }
    return moves[n * n];
}
