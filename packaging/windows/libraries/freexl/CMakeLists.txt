cmake_minimum_required(VERSION 3.25)
project(freexl C)
include(../Port.cmake)

add_library(freexl SHARED ${SOURCE}/src/freexl.c open_shared.c)
file(WRITE ${PROJECT_BINARY_DIR}/config.h "#define VERSION \"\"\n")
target_include_directories(freexl PRIVATE . ${PROJECT_BINARY_DIR} ${SOURCE} ${SOURCE}/headers)
link_iconv(freexl)
install_port(freexl freexl HEADERS ${SOURCE}/headers/freexl.h)
