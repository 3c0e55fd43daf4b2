cmake_minimum_required(VERSION 3.25)
project(Hunch VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A workbench that learns from few cases and what an expert knows")

option(HUNCH_BUILD_PROGRAM "Build the window and the commands, which need Qt" ON)
option(HUNCH_BUILD_TESTS "Build the tests" ON)
option(HUNCH_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(HUNCH_WERROR "Treat compiler warnings as errors" OFF)
set(HUNCH_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize= takes them")
set(HUNCH_CORPUS_DIR "" CACHE PATH "A folder of other tools' files to test the readers on")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

if(WIN32)
  # Every program needs the manifest, which makes its arguments and paths UTF-8.
  enable_language(RC)
  add_library(hunch_manifest OBJECT packaging/windows/hunch.rc)
  target_include_directories(hunch_manifest PRIVATE packaging/windows)
  set_target_properties(hunch_manifest PROPERTIES COMPILE_OPTIONS "" UNITY_BUILD OFF)
endif()

add_subdirectory(core)
if(HUNCH_BUILD_PROGRAM)
  add_subdirectory(ui)
  add_subdirectory(app)
  if(WIN32)
    include(packaging/windows/Package.cmake)
  else()
    include(cmake/Install.cmake)
  endif()
endif()

if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
