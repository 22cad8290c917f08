# Compiles text files into a target, so that the program needs nothing beside it.
# FOLDER/NAME.EXTENSION becomes the string `pl_file_FOLDER_NAME`.
function(embed_files target)
    foreach(path ${ARGN})
        string(REGEX REPLACE ".*/([^/]+)/([^/.]+)[^/]*$" "pl_file_\\1_\\2" symbol "${path}")
        string(MAKE_C_IDENTIFIER ${symbol} symbol)
        file(READ "${path}" bytes HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
        set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
        file(CONFIGURE OUTPUT "${source}" CONTENT "const char @symbol@[] = {@bytes@ 0};\n" @ONLY)
        target_sources(${target} PRIVATE "${source}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    endforeach()
endfunction()
