# The same program with another list of puzzles. The tests and scripts/calibrate ask for it.
add_executable(puzzlelab-rigged EXCLUDE_FROM_ALL echo.c ${PROJECT_SOURCE_DIR}/bench/main.c)
target_link_libraries(puzzlelab-rigged PRIVATE pl_bench)
set_target_properties(puzzlelab-rigged PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(name tunable ordinary)
    add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(${name} PRIVATE benchmark::benchmark)
    set_target_properties(${name} PROPERTIES CXX_STANDARD 17
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
