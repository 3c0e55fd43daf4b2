cmake_minimum_required(VERSION 3.25)
project(icu C CXX)
include(../Port.cmake)

# Hunch converts, normalises and transliterates. It needs no locale's names, calendars or collation.
add_compile_definitions(UCONFIG_NO_FORMATTING=1 UCONFIG_NO_COLLATION=1 UCONFIG_NO_REGULAR_EXPRESSIONS=1
                        UCONFIG_NO_IDNA=1 U_ATTRIBUTE_DEPRECATED=)
file(GLOB whole_data ${SOURCE}/source/data/in/icudt*l.dat)
get_filename_component(data ${whole_data} NAME)
string(REGEX REPLACE "l\\.dat$" _dat symbol ${data})
execute_process(COMMAND icupkg --list ${whole_data} OUTPUT_VARIABLE items COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "(coll|curr|lang|rbnf|region|unit|zone)/[^\n]+\n" unused "${items}")
file(WRITE ${PROJECT_BINARY_DIR}/unused.txt ${unused})
execute_process(COMMAND icupkg --remove unused.txt ${whole_data} ${data}
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${PROJECT_BINARY_DIR}/data.c
     "__asm__(\".section .rdata; .balign 16; .globl ${symbol}; ${symbol}: .incbin \\\"${data}\\\"\");\n")

file(GLOB common ${SOURCE}/source/common/*.cpp)
add_library(icuuc SHARED ${common} ${PROJECT_BINARY_DIR}/data.c)
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
target_include_directories(icuuc PUBLIC ${SOURCE}/source/common)

file(GLOB i18n ${SOURCE}/source/i18n/*.cpp)
add_library(icui18n SHARED ${i18n})
target_compile_definitions(icui18n PRIVATE U_I18N_IMPLEMENTATION)
target_include_directories(icui18n PRIVATE ${SOURCE}/source/i18n)
target_link_libraries(icui18n icuuc)

install(TARGETS icuuc icui18n)
install(DIRECTORY ${SOURCE}/source/common/unicode ${SOURCE}/source/i18n/unicode DESTINATION include)
