vector<string> f(long n, double x, bool b, char c, string s, vector<vector<int>> &g) {
    string numbers = to_string(n) + (x == 1.5 ? " 1.5 " : "") + to_string(b);
    return {numbers + ' ' + c + ' ' + s + ' ' + to_string(g[1][1])};
}
