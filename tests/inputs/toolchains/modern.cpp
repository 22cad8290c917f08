#if RELEASE < 14
#error too old
auto itself = [](this auto &&self) { return self; };
#endif

int release(int n) {
    return RELEASE + n;
}
