include(ExternalProject)
get_filename_component(cache ${PROJECT_SOURCE_DIR}/.. ABSOLUTE)
set(prefix ${cache}/prefix)

# Takes a library of headers as Debian has installed it: its folder in /usr/include, and that of its CMake package.
function(headers folder)
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${prefix}/include/${parent})
  file(CREATE_LINK /usr/include/${folder} ${prefix}/include/${folder} SYMBOLIC)
  foreach(package ${ARGN})
    file(COPY /usr/${package}/ DESTINATION ${prefix}/${package})
  endforeach()
endfunction()

# Builds Debian's source package NAME into the prefix, as a static library at -O1 unless OPTIONS differ.
# Where its own build cannot cross-compile, a folder NAME here holds one that can.
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 LIBRARY "" FOLDER "AFTER;OPTIONS;WITHOUT")
  set(source ${cache}/source/${name})
  set(project ${source})
  if(LIBRARY_FOLDER)
    set(project ${source}/${LIBRARY_FOLDER})
  elseif(EXISTS ${PROJECT_SOURCE_DIR}/${name})
    set(project ${PROJECT_SOURCE_DIR}/${name})
  endif()
  list(TRANSFORM LIBRARY_WITHOUT REPLACE "(.+)" "FEATURE_\\1=OFF")
  set(options CMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/mingw.cmake CMAKE_INSTALL_PREFIX=${prefix}
      CMAKE_BUILD_TYPE=Release "CMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG" "CMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
      BUILD_SHARED_LIBS=OFF BUILD_TESTING=OFF SOURCE=${source} ${LIBRARY_OPTIONS} ${LIBRARY_WITHOUT})
  list(TRANSFORM options PREPEND -D)
  ExternalProject_Add(${name} DEPENDS ${LIBRARY_AFTER} PREFIX steps SOURCE_DIR ${source} BINARY_DIR ${name}
    DOWNLOAD_COMMAND ${PROJECT_SOURCE_DIR}/fetch.sh ${cache} ${name}
    CONFIGURE_COMMAND ${CMAKE_COMMAND} -S ${project} -G Ninja --no-warn-unused-cli ${options}
    BUILD_COMMAND ${CMAKE_COMMAND} --build .
    INSTALL_COMMAND ${CMAKE_COMMAND} --install . --strip
    LOG_DOWNLOAD ON LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_MERGED_STDOUTERR ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()
