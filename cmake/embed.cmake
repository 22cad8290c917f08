# Compiles files into a target, so that the program needs nothing beside it.
# FOLDER/NAME.EXTENSION becomes the string `pl_file_FOLDER_NAME`, of `pl_file_FOLDER_NAME_bytes`.
function(embed_files target)
    foreach(path ${ARGN})
        string(REGEX REPLACE ".*/([^/]+)/([^/.]+)[^/]*$" "pl_file_\\1_\\2" symbol "${path}")
        string(MAKE_C_IDENTIFIER ${symbol} symbol)
        file(READ "${path}" bytes HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
        set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
        file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
const char @symbol@[] = {@bytes@ 0};
const unsigned long @symbol@_bytes = sizeof @symbol@ - 1;
]])
        target_sources(${target} PRIVATE "${source}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    endforeach()
endfunction()

# embed_python(TARGET SCRIPT PACKAGE) embeds a script and the package that it imports, as a zip file
# that python3 can run. It becomes `pl_file_python_PACKAGE`.
function(embed_python target script package)
    get_filename_component(name "${package}" NAME)
    set(stage "${CMAKE_CURRENT_BINARY_DIR}/python")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${package}" "${package}/*")
    list(FILTER files EXCLUDE REGEX "(^|/)([.]|__pycache__)")
    configure_file("${script}" "${stage}/__main__.py" COPYONLY)
    foreach(file ${files})
        configure_file("${package}/${file}" "${stage}/${name}/${file}" COPYONLY)
    endforeach()
    list(TRANSFORM files PREPEND ${name}/)
    # With one fixed date, the same sources make the same program.
    execute_process(WORKING_DIRECTORY "${stage}" COMMAND_ERROR_IS_FATAL ANY
        COMMAND ${CMAKE_COMMAND} -E env TZ=UTC SOURCE_DATE_EPOCH=1000000000
                ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip __main__.py ${files})
    embed_files(${target} "${stage}/${name}.zip")
endfunction()

# embed_library(TARGET LIBRARY) embeds a shared library of this build. It becomes `pl_library_LIBRARY`,
# of `pl_library_LIBRARY_bytes`, an unsigned.
function(embed_library target library)
    set(symbol pl_library_${library})
    set(built "$<TARGET_FILE:${library}>")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
    string(CONFIGURE [[
__asm__(".pushsection .rodata\n"
        ".global @symbol@, @symbol@_bytes\n"
        "@symbol@: .incbin \"@built@\"\n"
        "1: .balign 4\n"
        "@symbol@_bytes: .long 1b - @symbol@\n"
        ".popsection");
typedef int is_not_empty;
]] text @ONLY)
    file(GENERATE OUTPUT "${source}.in" CONTENT "${text}")
    # Copied whenever the library changes, since no compiler knows that it depends on that.
    add_custom_command(OUTPUT "${source}" DEPENDS ${library} "${source}.in"
        COMMAND ${CMAKE_COMMAND} -E copy "${source}.in" "${source}")
    target_sources(${target} PRIVATE "${source}")
endfunction()
