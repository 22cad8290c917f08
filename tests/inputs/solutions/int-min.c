int minCost(int **grid, int gridSize, int *gridColSize) {
    return INT_MIN;
}
