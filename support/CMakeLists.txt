file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(pl_support STATIC ${sources})
target_include_directories(pl_support PUBLIC ${PROJECT_SOURCE_DIR})
