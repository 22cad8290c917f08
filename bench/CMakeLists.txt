set(CMAKE_CXX_STANDARD 17)

include(CheckSymbolExists)
find_package(PkgConfig REQUIRED)

set(CMAKE_REQUIRED_DEFINITIONS -D_GNU_SOURCE)
check_symbol_exists(closefrom unistd.h has_closefrom)
if(NOT has_closefrom)
    execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
    message(FATAL_ERROR "The C library is too old, or is not glibc; glibc 2.34 or later is needed. Found: ${found}")
endif()

# pkg-config names the version that it found, if that is too old.
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.13.1) # for jansson_version_str
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8.0) # for XXH3's final hashes
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5.2) # for close_range
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8>=10.34)
find_package(Threads REQUIRED)
find_library(csv_library csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.c */*/*.c */*/*.cpp)
list(FILTER sources EXCLUDE REGEX /engines/tally/)
add_library(pl_bench STATIC ${sources})
target_link_libraries(pl_bench
    PUBLIC pl_generators pl_shim m PkgConfig::jansson ${csv_library}
    PRIVATE benchmark::benchmark PkgConfig::xxhash PkgConfig::seccomp PkgConfig::pcre2
        Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB suites CONFIGURE_DEPENDS suites/*.ini suites/*.jsonl)
file(GLOB preludes CONFIGURE_DEPENDS build/prelude/*.h)
file(GLOB adapter CONFIGURE_DEPENDS engines/worker/python/*.py)
embed_files(pl_bench ${suites} ${preludes} ${adapter}
    ${CMAKE_CURRENT_SOURCE_DIR}/build/lab.sh
    ${PROJECT_SOURCE_DIR}/include/puzzlelab_benchmark.h ${PROJECT_SOURCE_DIR}/shim/shim.cpp
    ${CMAKE_CURRENT_SOURCE_DIR}/commands/completion.bash)
embed_python(pl_bench ${PROJECT_SOURCE_DIR}/scripts/draw_report.py ${PROJECT_SOURCE_DIR}/scripts/report)
add_library(tally MODULE engines/tally/tally.c)
# It goes into programs that have no sanitizer, and callgrind must see each of its functions.
target_compile_options(tally PRIVATE -fno-sanitize=all -fno-builtin -fno-lto -g0)
target_link_options(tally PRIVATE -fno-sanitize=all)
embed_library(pl_bench tally)
add_build_info(pl_bench)

add_executable(puzzlelab main.c)
target_link_libraries(puzzlelab PRIVATE pl_catalogue pl_bench)
set_target_properties(puzzlelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
