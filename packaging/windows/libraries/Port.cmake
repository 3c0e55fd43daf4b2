# For the builds in the folders here. SOURCE is the library's unpacked source.

# Installs TARGET as a DLL with HEADERS, where pkg-config finds it as PACKAGE.
function(install_port target package)
  cmake_parse_arguments(PARSE_ARGV 2 PORT "" FOLDER HEADERS)
  install(TARGETS ${target})
  install(FILES ${PORT_HEADERS} DESTINATION include/${PORT_FOLDER})
  file(WRITE ${PROJECT_BINARY_DIR}/${package}.pc
       "Name: ${package}\nDescription: ${package}\nVersion: 0\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${target}\n"
       "Cflags: -I${CMAKE_INSTALL_PREFIX}/include/${PORT_FOLDER}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig)
endfunction()

# Windows has no iconv, and Debian has no source of one.
function(link_iconv target)
  find_package(ICU REQUIRED COMPONENTS uc)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/iconv/iconv.c)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/iconv)
  target_link_libraries(${target} PRIVATE ICU::uc)
endfunction()
