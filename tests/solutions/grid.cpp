// Recurses along belts with large frames, marks cells in its argument, keeps state in members, and
// redefines int.
class Solution {
    vector<pair<int, int>> level;
    int cost = 0;

    void ride(vector<vector<int>> &grid, int row, int column) {
        volatile char ballast[2048];
        ballast[0] = 0;
        if (row < 0 || column < 0 || row >= ssize(grid) || column >= ssize(grid[0])) return;
        int arrow = exchange(grid[row][column], 0);
        if (!arrow) return;
        level.emplace_back(row, column);
        ride(grid, row + (arrow == 3) - (arrow == 4), column + (arrow == 1) - (arrow == 2));
        ballast[1] = ballast[0];
    }

  public:
    int minCost(vector<vector<int>> &grid) {
        for (ride(grid, 0, 0); grid.back().back(); cost++) {
            for (auto [row, column] : exchange(level, {})) {
                ride(grid, row + 1, column);
                ride(grid, row, column + 1);
#ifndef NEVER_BACK
                ride(grid, row - 1, column);
                ride(grid, row, column - 1);
#endif
            }
        }
        return cost;
    }
};
#define int long long
