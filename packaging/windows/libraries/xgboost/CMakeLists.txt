cmake_minimum_required(VERSION 3.25)
project(xgboost CXX)
include(../Port.cmake)

# Without OpenMP, since Hunch gives each booster one thread.
set(CMAKE_CXX_STANDARD 14)
find_package(dmlc REQUIRED)
file(GLOB_RECURSE sources ${SOURCE}/src/*.cc)
list(FILTER sources EXCLUDE REGEX "cli_main")
add_library(xgboost SHARED ${sources} ${SOURCE}/rabit/src/allreduce_base.cc ${SOURCE}/rabit/src/engine.cc
                           ${SOURCE}/rabit/src/rabit_c_api.cc)
set_target_properties(xgboost PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
# A registry must be defined before any use of it.
foreach(source ${sources})
  file(STRINGS ${source} registries REGEX DMLC_REGISTRY_ENABLE)
  if(registries)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()
target_compile_options(xgboost PRIVATE -Wa,-mbig-obj)
target_compile_definitions(xgboost PRIVATE DMLC_LOG_CUSTOMIZE=1)
target_include_directories(xgboost PRIVATE ${SOURCE}/include ${SOURCE}/rabit/include)
target_link_libraries(xgboost PRIVATE dmlc::dmlc ws2_32)
install_port(xgboost xgboost FOLDER xgboost HEADERS ${SOURCE}/include/xgboost/c_api.h)
