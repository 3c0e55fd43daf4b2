cmake_minimum_required(VERSION 3.25)
project(graphviz C)
include(../Port.cmake)

# One DLL with the dot layout built in, so that no plugin has to be found.
find_package(BISON REQUIRED)
find_package(FLEX REQUIRED)
set(lib ${SOURCE}/lib)
set(made ${PROJECT_BINARY_DIR})
bison_target(grammar ${lib}/cgraph/grammar.y ${made}/grammar.c DEFINES_FILE ${made}/grammar.h COMPILE_FLAGS "-p aag")
flex_target(scan ${lib}/cgraph/scan.l ${made}/scan.c COMPILE_FLAGS "-i -Paag")
bison_target(html ${lib}/common/htmlparse.y ${made}/htmlparse.c DEFINES_FILE ${made}/htmlparse.h COMPILE_FLAGS "-p html")
execute_process(COMMAND awk -f ${SOURCE}/awk/colortbl.awk ${lib}/common/color_names OUTPUT_FILE ${made}/colortbl.h
                COMMAND_ERROR_IS_FATAL ANY)
# Hunch has it lay out bare boxes: there are no fonts to map, and no pictures to match with regular expressions.
file(TOUCH ${made}/ps_font_equiv.h ${made}/config.h ${made}/builddate.h)

set(folders cdt cgraph common dotgen gvc label pack pathplan xdot)
list(TRANSFORM folders PREPEND ${lib}/)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources ${patterns} ${SOURCE}/plugin/dot_layout/*.c)
list(FILTER sources EXCLUDE REGEX "/([a-z]*main[0-9]?|cmpnd|tester|ptest|[a-z]+gen|strn?casecmp|gvbuffstderr)\\.c$")
add_library(gvc SHARED ${sources} context.c ${BISON_grammar_OUTPUTS} ${FLEX_scan_OUTPUTS} ${BISON_html_OUTPUTS})
target_include_directories(gvc PRIVATE . ${made} ${SOURCE} ${folders} ${lib}/fdpgen)
target_compile_definitions(gvc PRIVATE EXPORT_CDT EXPORT_CGRAPH EXPORT_AGXBUF EXPORT_CGHDR EXPORT_XDOT GVC_EXPORTS
  GVDLL PATHPLAN_EXPORTS _BLD_gvc=1 HAVE_UNISTD_H HAVE_STRCASECMP HAVE_STRNCASECMP HAVE_VSNPRINTF HAVE_INTPTR_T HAVE_CBRT
  DEFAULT_DPI=96 PACKAGE_VERSION="" BUILDDATE="")
set_source_files_properties(${lib}/gvc/gvc.c PROPERTIES COMPILE_DEFINITIONS gvContext=gvContextWithoutPlugins)
set_source_files_properties(${made}/scan.c PROPERTIES COMPILE_DEFINITIONS "yylval=aaglval;yyerror=aagerror")
set_source_files_properties(${made}/grammar.c PROPERTIES COMPILE_DEFINITIONS yyin=aagin)
set_source_files_properties(${lib}/common/htmllex.c PROPERTIES COMPILE_DEFINITIONS HTMLSTYPE=YYSTYPE)
# On Windows its headers declare variables without extern.
target_compile_options(gvc PRIVATE -fcommon)
target_link_options(gvc PRIVATE LINKER:--export-all-symbols)

file(GLOB headers ${lib}/cdt/cdt.h ${lib}/cgraph/cgraph.h ${lib}/common/*.h ${lib}/gvc/*.h ${lib}/pathplan/pathgeom.h)
list(FILTER headers EXCLUDE REGEX "/memory\\.h$")
install_port(gvc libgvc FOLDER graphviz HEADERS ${headers})
