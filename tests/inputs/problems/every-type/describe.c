char **f(long long n, double x, bool b, char c, char *s, int **g, int gSize, int *gColSize,
         int *returnSize) {
    char **texts = malloc(sizeof *texts);
    texts[0] = malloc(99);
    sprintf(texts[0], "%lld %.1f %d %c %s %d", n, x, b, c, s, g[gSize - 1][gColSize[1] - 1]);
    *returnSize = 1;
    return texts;
}
