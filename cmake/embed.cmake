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
