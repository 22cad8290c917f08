extern "C" int step(int value) {
    delete new int;
    return value + 2;
}
