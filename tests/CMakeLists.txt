find_path(cmocka_headers cmocka.h REQUIRED)
find_library(cmocka_library cmocka REQUIRED)

add_library(pl_test_instances STATIC support/instances.c support/awkward.c support/reading.c)
target_include_directories(pl_test_instances SYSTEM PUBLIC ${cmocka_headers})
target_link_libraries(pl_test_instances PUBLIC pl_generators ${cmocka_library})

# A sanitizer's usual status, 1, could pass for a verdict.
set(sanitizer_options ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1)

# add_cmocka_tests(FOLDER LIBRARY...) builds and registers each FOLDER/test_NAME.c.
function(add_cmocka_tests folder)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/test_*.c)
    foreach(file ${files})
        string(REGEX REPLACE ".*/test_(.*)[.]c$" "\\1" name ${file})
        add_executable(test_${name} ${file})
        target_link_libraries(test_${name} PRIVATE pl_catalogue pl_test_instances ${ARGN})
        add_test(NAME ${name} COMMAND test_${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${sanitizer_options}")
    endforeach()
endfunction()

add_cmocka_tests(solvers)
add_cmocka_tests(generators)
add_cmocka_tests(library puzzlelab::solvers)

add_executable(find-traps EXCLUDE_FROM_ALL traps/climb.c)
target_link_libraries(find-traps PRIVATE pl_catalogue pl_generators)

# The reader's sources are compiled again here, with libFuzzer's coverage.
if(PUZZLELAB_SANITIZE AND CMAKE_C_COMPILER_ID MATCHES Clang)
    file(GLOB reader ${PROJECT_SOURCE_DIR}/generators/reader/*.c
        ${PROJECT_SOURCE_DIR}/generators/*/generator.c ${PROJECT_SOURCE_DIR}/support/text_file.c)
    add_executable(fuzz_reader fuzz/reader.c ${reader})
    target_compile_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_reader PRIVATE pl_catalogue pl_generators)
    file(GLOB seeds fuzz/seeds/*)
    list(JOIN seeds , seeds)
    add_test(NAME fuzz COMMAND fuzz_reader -seed=1 -runs=60000 -max_len=600 -timeout=60
        -seed_inputs=${seeds})
endif()

if(NOT PUZZLELAB_PROGRAM)
    return()
endif()

# The first python3 on PATH is not always the one that has the system's packages.
string(REPLACE ":" ";" folders "$ENV{PATH}:/usr/bin")
foreach(folder ${folders})
    if(NOT python_with_scipy AND EXISTS "${folder}/python3")
        execute_process(COMMAND "${folder}/python3" -c "import scipy.stats"
            RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            set(python_with_scipy "${folder}/python3" CACHE FILEPATH "A Python that has SciPy")
        endif()
    endif()
endforeach()
if(NOT python_with_scipy)
    message(FATAL_ERROR "The tests need a python3 with SciPy (Debian: python3-scipy)")
endif()

add_library(pl_test_shell STATIC support/shell.c support/scripted.c)
target_link_libraries(pl_test_shell PUBLIC pl_test_instances pl_bench)
target_compile_definitions(pl_test_shell PUBLIC
    PL_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}"
    PL_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    PL_PYTHON="${python_with_scipy}")
add_dependencies(pl_test_shell puzzlelab puzzlelab-rigged tunable example-plugin)

add_test(NAME no_circles COMMAND_EXPAND_LISTS COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no_circles.sh
    $<TARGET_OBJECTS:pl_support> $<TARGET_OBJECTS:pl_generators> $<TARGET_OBJECTS:pl_bench>)
add_cmocka_tests(statistics pl_test_shell)
add_cmocka_tests(measure pl_test_shell)
add_cmocka_tests(commands pl_test_shell)
set_tests_properties(slow PROPERTIES LABELS slow TIMEOUT 3600)

foreach(name report wording large_report page)
    add_test(NAME ${name} COMMAND ${python_with_scipy} -B -m unittest test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/report)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600
        ENVIRONMENT "PUZZLELAB=$<TARGET_FILE:puzzlelab>;${sanitizer_options}")
endforeach()
set_tests_properties(large_report page PROPERTIES LABELS slow)
# The longest start first, so that no core is idle at the end.
set_tests_properties(report user_solvers answers gate PROPERTIES COST 60)

# The action and the scripts behind it, with stubs for the program and for apt.
foreach(name action gate_change old_libraries)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/test_${name}.sh)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

# Scripts that try the lab as a whole: installed, on a cluster, in a repository of its own.
file(GLOB scripts CONFIGURE_DEPENDS system/test_*.sh)
foreach(script ${scripts})
    string(REGEX REPLACE ".*/test_(.*)[.]sh$" "\\1" name ${script})
    add_test(NAME ${name} COMMAND ${script})
    set_tests_properties(${name} PROPERTIES LABELS slow TIMEOUT 3600 SKIP_RETURN_CODE 77
        ENVIRONMENT "PUZZLELAB=$<TARGET_FILE:puzzlelab>")
endforeach()
