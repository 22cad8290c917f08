/* Fills about 10 kB, 999 times for each word of its command line. */
char bytes[9999];

int main(int argc, char **argv) {
    for (int i = 0; i < 999 * argc; i++) __builtin_memset(bytes, i, 9990 + argc);
}
