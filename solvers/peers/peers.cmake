# The graph libraries' rows. Each is built if its headers are found, and only for the program, so
# that the solvers alone need neither C++ nor more than libc.
option(PUZZLELAB_PEERS "Race Boost.Graph and LEMON too, where their headers are found" ON)

# add_peer(NAME HEADER PACKAGE)
function(add_peer name header package)
    string(TOUPPER ${name} upper)
    find_path(PUZZLELAB_${upper}_HEADERS ${header})
    if(NOT PUZZLELAB_${upper}_HEADERS)
        message(STATUS "No ${header} (Debian: ${package}), so no solver '${name}'")
        return()
    endif()
    target_sources(pl_solvers PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cpp)
    target_include_directories(pl_solvers SYSTEM PRIVATE ${PUZZLELAB_${upper}_HEADERS})
    target_compile_definitions(pl_solvers PUBLIC PL_WITH_${upper})
endfunction()

if(PUZZLELAB_PEERS AND PUZZLELAB_PROGRAM)
    enable_language(CXX)
    set_target_properties(pl_solvers PROPERTIES CXX_STANDARD 17)
    add_peer(boost boost/graph/compressed_sparse_row_graph.hpp libboost-graph-dev)
    add_peer(lemon lemon/static_graph.h liblemon-dev)
endif()
