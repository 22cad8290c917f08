# Defines `pl_build` (bench/system/build.h) in a target. The commit is looked up on every build, by
# running this file as a script, since it changes without CMake's knowing.
if(CMAKE_SCRIPT_MODE_FILE)
    set(commit "")
    if(EXISTS "${checkout}/.git")
        execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=*
            WORKING_DIRECTORY "${checkout}" OUTPUT_VARIABLE commit
            OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    endif()
    if(NOT commit)
        set(commit unknown)
    endif()
    configure_file("${source}.in" "${source}" @ONLY)
    return()
endif()

function(add_build_info target)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    get_directory_property(options COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX "^-W")
    string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}} ${options})
    set(commit "@commit@")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/build_info.c")
    file(CONFIGURE OUTPUT "${source}.in" @ONLY ESCAPE_QUOTES CONTENT [[
#include "bench/system/build.h"

const pl_build_info pl_build = {
    .version = "@PROJECT_VERSION@",
    .commit = "@commit@",
    .compiler = "@CMAKE_C_COMPILER_ID@ @CMAKE_C_COMPILER_VERSION@",
    .flags = "@flags@",
    .benchmark_version = "@benchmark_VERSION@",
};
]])
    add_custom_target(pl_build_info BYPRODUCTS "${source}" VERBATIM
        COMMAND ${CMAKE_COMMAND} "-Dcheckout=${PROJECT_SOURCE_DIR}" "-Dsource=${source}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    add_dependencies(${target} pl_build_info)
    target_sources(${target} PRIVATE "${source}")
endfunction()
