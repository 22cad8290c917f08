# Kernels are compiled once for each instruction set. Only they get special flags, so that one
# binary runs on any CPU of its architecture. Each puzzle lists its own in kernels.txt.
set(kernels "")
file(GLOB lists CONFIGURE_DEPENDS */kernels.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lists})
foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    file(STRINGS ${list} names)
    list(TRANSFORM names PREPEND ${folder}/)
    list(APPEND kernels ${names})
endforeach()

# The library may end up in a shared one. With hidden symbols, that costs no indirect calls.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include_directories(${PROJECT_SOURCE_DIR})
if(PUZZLELAB_COUNT_WORK)
    add_compile_options(-fsanitize-coverage=trace-pc)
endif()

# The lab and the library share the solvers' object code. Each compiles the lists of solvers for
# itself, since only the lab's have the peers.
file(GLOB puzzles CONFIGURE_DEPENDS */puzzle.c)
file(GLOB peers CONFIGURE_DEPENDS peers/*.c)
file(GLOB_RECURSE shared CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM shared ${puzzles} ${peers} ${CMAKE_CURRENT_SOURCE_DIR}/library.c)

add_library(pl_solvers STATIC EXCLUDE_FROM_ALL ${puzzles} ${peers})
target_include_directories(pl_solvers INTERFACE ${PROJECT_SOURCE_DIR})

add_library(pl_library STATIC ${puzzles} library.c)
add_library(puzzlelab::solvers ALIAS pl_library)
set_target_properties(pl_library PROPERTIES OUTPUT_NAME puzzlelab EXPORT_NAME solvers)
target_include_directories(pl_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

function(add_shared_objects target)
    add_library(${target} OBJECT ${ARGN})
    target_sources(pl_solvers PRIVATE $<TARGET_OBJECTS:${target}>)
    target_sources(pl_library PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

function(add_kernels isa)
    string(TOUPPER ${isa} upper)
    add_shared_objects(pl_kernels_${isa} ${kernels})
    target_compile_definitions(pl_kernels_${isa} PRIVATE PL_BUILD_${upper})
    target_compile_options(pl_kernels_${isa} PRIVATE ${ARGN})
endfunction()

add_shared_objects(pl_portable ${shared})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    # These define PL_NARROW, and AVX-512's encodings only slow them down.
    set_source_files_properties(lock/thin.c snakes/auto.c snakes/meet.c snakes/stride.c conveyor/strip.c PROPERTIES
        COMPILE_OPTIONS -mno-avx512f)
    set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
    add_kernels(avx2 ${avx2})
    if(PUZZLELAB_EMULATE_AVX512)
        add_kernels(avx512 ${avx2} -Wno-psabi -include ${PROJECT_SOURCE_DIR}/tests/support/avx512.h)
        target_compile_definitions(pl_portable PRIVATE PL_EMULATED)
    else()
        add_kernels(avx512 ${avx2} -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mavx512vbmi2
            -mprefer-vector-width=256)
    endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    add_kernels(neon)
endif()

include(peers/peers.cmake OPTIONAL)
