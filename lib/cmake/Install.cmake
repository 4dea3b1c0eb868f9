# Installs the libraries, the headers and the files by which others find them, and makes packages.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/umpire")

install(TARGETS umpire EXPORT umpire)
if(NOT umpire_compiled_in)
  install(TARGETS umpire_static EXPORT umpire)
endif()
install(DIRECTORY include/umpire TYPE INCLUDE PATTERN internal EXCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN "*.sh" EXCLUDE)

install(EXPORT umpire NAMESPACE umpire:: FILE umpire-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(umpire-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES lib/cmake/umpire-config.cmake lib/cmake/UmpireEmbed.cmake
              "${PROJECT_BINARY_DIR}/umpire-config-version.cmake"
        DESTINATION "${package_folder}")

# Paths are relative to the file, so that the prefix can be chosen or moved later.
file(RELATIVE_PATH pc_includes "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(lib/cmake/umpire.pc.in umpire.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/umpire.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Umpire authors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
