# Finds Google Benchmark, or says that it is too old.
set(least_benchmark 1.6.2) # for Initialize's third argument
find_package(benchmark ${least_benchmark} QUIET)
if(NOT benchmark_FOUND AND benchmark_CONSIDERED_VERSIONS)
    list(GET benchmark_CONSIDERED_VERSIONS 0 found)
    if(found VERSION_LESS least_benchmark)
        message(FATAL_ERROR " Google Benchmark ${found} is too old; version ${least_benchmark} or later is needed.\n"
            " docs/install.md names the distributions that have it.")
    endif()
endif()
find_package(benchmark REQUIRED)
