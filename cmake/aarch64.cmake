# A toolchain for running the solver tests on Arm under qemu. CMAKE_FIND_ROOT_PATH names the folder
# into which `scripts/test --all` has unpacked cmocka and iconv for Arm.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu
    -E GCONV_PATH=${CMAKE_FIND_ROOT_PATH}/gconv)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
