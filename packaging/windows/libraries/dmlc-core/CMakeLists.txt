cmake_minimum_required(VERSION 3.25)
project(dmlc-core C CXX)

# It spells two headers with capitals, as MinGW does not.
file(WRITE ${PROJECT_BINARY_DIR}/Shlwapi.h "#include <shlwapi.h>\n")
file(WRITE ${PROJECT_BINARY_DIR}/Windows.h "#include <windows.h>\n")
include_directories(${PROJECT_BINARY_DIR})
add_subdirectory(${SOURCE} dmlc-core)
