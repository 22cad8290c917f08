int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    return 1;
}
