# What `cmake --install` copies. No installed file names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/puzzlelab)
install(TARGETS pl_library EXPORT puzzlelab INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT puzzlelab NAMESPACE puzzlelab:: FILE puzzlelabConfig.cmake
    DESTINATION ${package_folder})
write_basic_package_version_file(puzzlelabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/puzzlelabConfigVersion.cmake DESTINATION ${package_folder})

# install_pkgconfig(LIBRARY DESCRIPTION [LINKER-FLAG...])
function(install_pkgconfig name description)
    string(JOIN " " libraries -l${name} ${ARGN})
    file(RELATIVE_PATH headers_from_pkgconfig
        ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/puzzlelab.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_pkgconfig(puzzlelab "${PROJECT_DESCRIPTION}")

install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(NOT PUZZLELAB_PROGRAM)
    return()
endif()

# The shim names the Google Benchmark that it was compiled for by plain flags. To find that package
# in ours would burden the users of the solvers alone, and clash with a copy of their own.
set(shim_needs -lbenchmark_main -lbenchmark -lstdc++ -lm -pthread)
get_target_property(benchmark_file benchmark::benchmark LOCATION)
get_filename_component(benchmark_folder "${benchmark_file}" DIRECTORY)
if(NOT benchmark_folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(PREPEND shim_needs "-L${benchmark_folder}" "-Wl,-rpath,${benchmark_folder}")
endif()
target_link_libraries(pl_shim INTERFACE "$<INSTALL_INTERFACE:${shim_needs}>")
install(TARGETS pl_shim EXPORT puzzlelab INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install_pkgconfig(puzzlelab-benchmark "Google Benchmark for C, with its main" ${shim_needs})

# A dependency from outside the system's folders is still found after installing.
set_target_properties(puzzlelab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS puzzlelab)

# install_printed(COMMAND FOLDER NAME) installs what `puzzlelab COMMAND` prints.
function(install_printed command folder name)
    set(printed ${PROJECT_BINARY_DIR}/${command}.txt)
    add_custom_command(OUTPUT ${printed} DEPENDS puzzlelab VERBATIM
        COMMAND puzzlelab ${command} > ${printed})
    add_custom_target(pl_${command} ALL DEPENDS ${printed})
    install(FILES ${printed} DESTINATION ${folder} RENAME ${name})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    install_printed(manual ${CMAKE_INSTALL_MANDIR}/man1 puzzlelab.1)
    install_printed(completion ${CMAKE_INSTALL_DATADIR}/bash-completion/completions puzzlelab)
endif()
