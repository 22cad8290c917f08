/* Two ways to find the longest stretch of a string in which no character repeats. */

int restart(char *s) {
    int longest = 0;
    for (int first = 0; s[first]; first++) {
        bool seen[256] = {false};
        int length = 0;
        for (const unsigned char *at = (unsigned char *)s + first; *at && !seen[*at]; at++) {
            seen[*at] = true;
            length++;
        }
        if (length > longest) longest = length;
    }
    return longest;
}

int window(char *s) {
    int after[256] = {0}, first = 0, longest = 0;
    for (int last = 0; s[last]; last++) {
        unsigned char letter = (unsigned char)s[last];
        if (after[letter] > first) first = after[letter];
        after[letter] = last + 1;
        if (last + 1 - first > longest) longest = last + 1 - first;
    }
    return longest;
}
