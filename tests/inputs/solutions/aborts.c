int minCost(int **grid, int gridSize, int *gridColSize) {
    abort();
}
