int squeeze(int *nums, int numsSize) {
    int kept = 0;
    for (int i = 0; i < numsSize; i++)
        if (kept == 0 || nums[kept - 1] != nums[i]) nums[kept++] = nums[i];
    return kept;
}

int ends(int n, int **edges, int edgesSize, int *edgesColSize) {
    return n + edges[edgesSize - 1][edgesColSize[edgesSize - 1] - 1];
}
