# What `cmake --install` installs, and the .deb that CPack makes of it.
include(CMakePackageConfigHelpers)

# Installing needs the program, not the tests.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
install(TARGETS hunch)
# The program looks for these under share/hunch, beside its bin.
install(DIRECTORY sample_projects/ DESTINATION share/hunch/samples PATTERN sources EXCLUDE)
install(DIRECTORY docs/ DESTINATION share/hunch/docs)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hunch)
install(FILES resources/desktop/hunch.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/desktop/hunch.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/hunch.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES resources/desktop/hunch.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

get_directory_property(core_targets DIRECTORY core BUILDSYSTEM_TARGETS)
foreach(target ${core_targets})
  string(REPLACE hunch_ "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endforeach()
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Hunch)
install(TARGETS ${core_targets} EXPORT HunchTargets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/hunch)
install(EXPORT HunchTargets NAMESPACE Hunch:: DESTINATION ${package_folder})
install(DIRECTORY core DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hunch FILES_MATCHING PATTERN *.h)
write_basic_package_version_file(HunchConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/HunchConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/HunchConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME hunch)
set(CPACK_PACKAGE_CONTACT "The Hunch project")
set(CPACK_PACKAGE_DESCRIPTION
    "Hunch turns stated importances, rules and Bayesian networks into predictive
models, compares them with models that have no such knowledge, and writes
figures and reports. It has a window, a command line and a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so is hidden from dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins, fonts-inter, fonts-dejavu-core")
# A font for Chinese, Japanese and Korean, and what programs that link Hunch::core need.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-noto-cjk pkg-config libboost-dev libeigen3-dev libexpat1-dev
       libexpected-dev libfmt-dev libgraphviz-dev libhwy-dev libicu-dev libpugixml-dev libsvm-dev libtbb-dev
       libfreexl-dev libreadstat-dev libxgboost-dev libxxhash-dev libzip-dev nlohmann-json3-dev)
include(CPack)
