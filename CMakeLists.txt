cmake_minimum_required(VERSION 3.19)
project(puzzlelab VERSION 0.1.0 LANGUAGES C
    DESCRIPTION "Benchmark lab and solvers for shortest-path puzzles")

# Inside another project this one is only the library, and leaves that project's settings alone.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

option(PUZZLELAB_PROGRAM "Build the puzzlelab program, not only the solvers' library" ${top_level})
option(PUZZLELAB_TESTS "Build the tests" OFF)
option(PUZZLELAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PUZZLELAB_EMULATE_AVX512 "Run the AVX-512 kernels through SIMDe, to test them on any CPU" OFF)
option(PUZZLELAB_COUNT_WORK "Count the solvers' basic blocks, for scripts/find-traps" OFF)
option(PUZZLELAB_WERROR "Treat warnings as errors" OFF)

if(top_level AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(top_level)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla)
# Whole-number constants are enums here, and a newer clang warns of each that meets a double.
if(CMAKE_C_COMPILER_ID MATCHES Clang)
    add_compile_options(-Wno-enum-float-conversion)
endif()
# Without this, an edit elsewhere moves a solver within its cache lines and changes its time.
add_compile_options(-falign-functions=64)
# Profiles need lines and inlined functions. Every tool reads version 4, and the code is the same.
add_compile_options(-gdwarf-4)
if(PUZZLELAB_WERROR)
    add_compile_options(-Werror)
endif()
if(PUZZLELAB_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_definitions(PL_SANITIZED)
    add_link_options(-fsanitize=address,undefined)
    # With 32 random bits in an address, the kernel may put a movable program on an older ASan's heap.
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
endif()

include(cmake/embed.cmake)
include(cmake/build_info.cmake)

add_subdirectory(solvers)
if(PUZZLELAB_PROGRAM OR PUZZLELAB_TESTS)
    add_subdirectory(support)
    add_subdirectory(generators)
endif()
if(PUZZLELAB_PROGRAM)
    enable_language(CXX)
    include(cmake/find_benchmark.cmake)
    add_subdirectory(shim)
    add_subdirectory(bench)
    add_subdirectory(tests/rigged)

    add_library(example-plugin MODULE examples/plugin.c)
    target_include_directories(example-plugin PRIVATE include)
    set_target_properties(example-plugin PROPERTIES PREFIX "")

    add_executable(example-library examples/library.c)
    target_link_libraries(example-library PRIVATE puzzlelab::solvers)

    add_executable(example-tables examples/tables.c)
    target_link_libraries(example-tables PRIVATE pl_shim benchmark::benchmark_main)
endif()
if(PUZZLELAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(top_level)
    include(cmake/install.cmake)
    include(cmake/package.cmake)
endif()
