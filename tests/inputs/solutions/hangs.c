int minCost(int **grid, int gridSize, int *gridColSize) {
    for (;;) puts("");
}
