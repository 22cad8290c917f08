#!/usr/bin/env bash
# Programs that use the solvers' library, in each of three ways, with no C++ compiler and none of
# the lab's dependencies to be found.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

only_c=(-DCMAKE_CXX_COMPILER=/bin/false -DCMAKE_DISABLE_FIND_PACKAGE_{benchmark,PkgConfig}"=ON")

# consumer FOLDER writes a project that gets the library as standard input says.
consumer() {
    mkdir "$1"
    cp "$project/examples/library.c" "$1"
    cat >"$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.19)
project(consumer C)
$(cat)
add_executable(open-lock library.c)
target_link_libraries(open-lock PRIVATE puzzlelab::solvers)
install(TARGETS open-lock)
END
}

opens_the_lock() {
    expect 0 "6 turns" "$1"
    same "$(readelf --dynamic "$1" | grep NEEDED | grep -vE '\[(libc\.so|ld-)' || true)" ""
}

commit_project origin

step FetchContent
consumer fetching <<END
include(FetchContent)
FetchContent_Declare(puzzlelab GIT_REPOSITORY "file://$scratch/origin" GIT_TAG main)
FetchContent_MakeAvailable(puzzlelab)
END
build fetching fetching/build "${only_c[@]}"
opens_the_lock fetching/build/open-lock
quietly grep -x CMAKE_BUILD_TYPE:STRING= fetching/build/CMakeCache.txt
quietly cmake --install fetching/build --prefix theirs
same "$(find theirs -type f)" theirs/bin/open-lock

step "install the library alone, and move it"
build origin alone -DPUZZLELAB_PROGRAM=OFF -DCMAKE_INSTALL_LIBDIR=lib "${only_c[@]}"
quietly cmake --install alone --prefix "$scratch/first"
rm -rf origin alone
mv first moved

step find_package
version=$("$PUZZLELAB" --version | cut -d' ' -f2)
consumer finding <<<"find_package(puzzlelab $version REQUIRED)"
build finding finding/build "-DCMAKE_PREFIX_PATH=$scratch/moved" "${only_c[@]}"
opens_the_lock finding/build/open-lock
consumer too-new <<<"find_package(puzzlelab 999 REQUIRED)"
expect 1 "version: $version" cmake -S too-new -B too-new/build "-DCMAKE_PREFIX_PATH=$scratch/moved"

step pkg-config
export PKG_CONFIG_LIBDIR=$scratch/moved/lib/pkgconfig
same "$(pkg-config --modversion puzzlelab)" "$version"
read -ra flags < <(pkg-config --cflags --libs puzzlelab)
quietly cc -std=c11 -Wall -Wextra -Wpedantic -Werror finding/library.c "${flags[@]}" -o in-c
opens_the_lock ./in-c
quietly c++ -std=c++11 -Wall -Wextra -Werror -x c++ finding/library.c "${flags[@]}" -o in-c++
expect 0 "6 turns" ./in-c++
quietly cc -shared -fPIC -Wl,-z,defs finding/library.c "${flags[@]}" -o shared.so

step "the solvers from a whole installation, which has the shim too"
# With a component named, the build's own install_manifest.txt is left alone.
quietly cmake --install "$(dirname "$PUZZLELAB")" --prefix "$scratch/whole" --component Unspecified
consumer beside-the-shim <<<"find_package(puzzlelab REQUIRED)"
build beside-the-shim beside-the-shim/build "-DCMAKE_PREFIX_PATH=$scratch/whole" "${only_c[@]}" \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed
opens_the_lock beside-the-shim/build/open-lock
