cmake_minimum_required(VERSION 3.25)
project(Hunch VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A workbench that learns from few cases and what an expert knows")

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

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Install.cmake)

if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
