# The folder Hunch, and the target windows_packages, which makes a zip and an installer of it.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(prefix ${HUNCH_WINDOWS_PREFIX})
set(CMAKE_INSTALL_MESSAGE NEVER)

install(TARGETS hunch hunch_console DESTINATION .)

file(GLOB libraries ${prefix}/bin/*.dll)
foreach(name libgcc_s_seh-1 libstdc++-6 libwinpthread-1 zlib1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll OUTPUT_VARIABLE file
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND libraries ${file})
endforeach()
install(FILES ${libraries} ${here}/qt.conf DESTINATION .)
install(CODE "file(GLOB libraries \${CMAKE_INSTALL_PREFIX}/*.dll)
              execute_process(COMMAND ${CMAKE_STRIP} \${libraries} COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${prefix}/plugins/platforms/qwindows.dll DESTINATION plugins/platforms)
install(FILES ${prefix}/plugins/imageformats/qtiff.dll DESTINATION plugins/imageformats)

install(DIRECTORY sample_projects/ DESTINATION share/hunch/samples PATTERN sources EXCLUDE)
install(DIRECTORY docs/ DESTINATION share/hunch/docs)

file(GLOB sources ${prefix}/../source/*)
list(FILTER sources EXCLUDE REGEX "/(googletest|rapidcheck)$")
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  install(FILES ${source}/debian/copyright DESTINATION licences RENAME ${name}.txt)
endforeach()
foreach(package fonts-dejavu-core fonts-inter gcc-mingw-w64-base libboost1.74-dev libcli11-dev libeigen3-dev
                libexpected-dev libz-mingw-w64 mingw-w64-common nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
# Those notices refer to these texts.
foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3 MPL-1.1 MPL-2.0)
  install(FILES /usr/share/common-licenses/${name} DESTINATION licences/common-licenses RENAME ${name}.txt)
endforeach()

# The uninstaller removes the samples one by one, since a user may have saved a project among them.
file(GLOB_RECURSE samples LIST_DIRECTORIES true RELATIVE ${PROJECT_SOURCE_DIR}/sample_projects sample_projects/*)
list(REVERSE samples)
list(TRANSFORM samples REPLACE / "\\\\")
list(TRANSFORM samples REPLACE ".+" "!insertmacro RemoveSample \"\\0\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/samples.nsh ${samples})

set(stem ${PROJECT_BINARY_DIR}/hunch-${PROJECT_VERSION}-windows)
add_custom_target(windows_packages
  COMMAND ${CMAKE_COMMAND} -E rm -rf Hunch
  COMMAND ${CMAKE_COMMAND} --install . --strip --prefix ${PROJECT_BINARY_DIR}/Hunch
  COMMAND ${CMAKE_COMMAND} -E tar cf ${stem}.zip --format=zip Hunch
  COMMAND makensis -V2 -DVERSION=${PROJECT_VERSION} -DFOLDER=${PROJECT_BINARY_DIR}/Hunch -DOUT=${stem}-setup.exe
          -DSAMPLES=${PROJECT_BINARY_DIR}/samples.nsh ${here}/installer.nsi
  COMMAND ${CMAKE_COMMAND} -E echo "Made ${stem}.zip and ${stem}-setup.exe"
  DEPENDS hunch hunch_console VERBATIM)
