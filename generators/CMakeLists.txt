file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/catalogue.c)
add_library(pl_generators STATIC ${sources})
target_link_libraries(pl_generators PUBLIC pl_support pl_solvers)

file(GLOB edge_cases CONFIGURE_DEPENDS */edge_cases.jsonl)
embed_files(pl_generators ${edge_cases})

# Apart from the rest, so that a test program can bring a list of its own.
add_library(pl_catalogue OBJECT catalogue.c)
target_link_libraries(pl_catalogue PUBLIC pl_generators)
