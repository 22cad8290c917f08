# The Debian package that `cpack` makes. It depends on the libraries that dpkg-shlibdeps finds in
# the program, and on the tools that the program runs, as scripts/packages.txt lists them.

# packages_for(VARIABLE PURPOSE...)
function(packages_for variable)
    string(JOIN | purposes ${ARGN})
    set(list ${PROJECT_SOURCE_DIR}/scripts/packages.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
    file(STRINGS ${list} lines REGEX "^(${purposes}) ")
    list(TRANSFORM lines REPLACE "^[a-z]+ +(.*)" "\\1")
    string(REGEX REPLACE "[ ;]+" ", " packages "${lines}")
    set(${variable} "${packages}" PARENT_SCOPE)
endfunction()

if(PUZZLELAB_PROGRAM)
    packages_for(CPACK_DEBIAN_PACKAGE_DEPENDS source report)
    packages_for(CPACK_DEBIAN_PACKAGE_RECOMMENDS tools)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, make, slurm-client")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()

set(CPACK_PACKAGE_CONTACT "The puzzlelab project" CACHE STRING "Who made the Debian package, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION "Races interchangeable solvers on reproducible instances, checks their
answers, and reports speed-ups with intervals. The solvers are also a C library.")
set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/before_packing.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
