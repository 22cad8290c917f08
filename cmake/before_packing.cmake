# CPack runs this between gathering the files and packing them.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

# Without the tool CPack would go on, and leave the libraries out of the dependencies.
find_program(shlibdeps dpkg-shlibdeps)
if(CPACK_DEBIAN_PACKAGE_SHLIBDEPS AND NOT shlibdeps)
    message(FATAL_ERROR "dpkg-shlibdeps is not installed (Debian package: dpkg-dev)")
endif()

# Debian wants manual pages compressed, and folders open whatever the packager's umask.
execute_process(COMMAND find . -path "*/man1/*.1" -exec gzip -9n {} + -o -type d -exec chmod 755 {} +
    WORKING_DIRECTORY "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
