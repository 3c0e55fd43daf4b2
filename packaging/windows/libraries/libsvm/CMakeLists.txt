cmake_minimum_required(VERSION 3.25)
project(libsvm CXX)
include(../Port.cmake)

add_library(svm SHARED ${SOURCE}/svm.cpp)
target_compile_options(svm PRIVATE -O2)
install_port(svm libsvm FOLDER libsvm HEADERS ${SOURCE}/svm.h)
