# Kernels are compiled once for each instruction set. Only they get special flags, so that one
# binary runs on any CPU of its architecture. Each puzzle lists its own in kernels.txt.
file(GLOB lists CONFIGURE_DEPENDS */kernels.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lists})
foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    file(STRINGS ${list} names)
    list(TRANSFORM names PREPEND ${folder}/)
    list(APPEND kernels ${names})
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(pl_solvers STATIC ${sources})
target_include_directories(pl_solvers PUBLIC ${PROJECT_SOURCE_DIR})

function(add_kernels isa)
    string(TOUPPER ${isa} upper)
    add_library(pl_kernels_${isa} OBJECT ${kernels})
    target_include_directories(pl_kernels_${isa} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(pl_kernels_${isa} PRIVATE PL_BUILD_${upper})
    target_compile_options(pl_kernels_${isa} PRIVATE ${ARGN})
    target_sources(pl_solvers PRIVATE $<TARGET_OBJECTS:pl_kernels_${isa}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    add_kernels(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    add_kernels(neon)
endif()

include(peers/peers.cmake OPTIONAL)
