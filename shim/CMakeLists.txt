add_library(pl_shim STATIC shim.cpp)
target_include_directories(pl_shim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(pl_shim PRIVATE $<BUILD_INTERFACE:benchmark::benchmark>)
set_target_properties(pl_shim PROPERTIES OUTPUT_NAME puzzlelab-benchmark EXPORT_NAME benchmark
    CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
