# Every C++ file below FOLDER, so that a new file needs no line in a list.
function(hunch_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix(_test)?\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows(_test)?\\.cpp$")
  endif()
  # Highway compiles a kernel once for each instruction set by including the file in itself.
  # <windows.h> defines macros with everyday names.
  set(loners ${sources})
  list(FILTER loners INCLUDE REGEX "_(kernel|windows)\\.cpp$")
  set_source_files_properties(${loners} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# A static library of one folder. It sees the layers named in ABOVE and its own LIBRARIES.
function(hunch_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "ABOVE;LIBRARIES")
  hunch_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  add_library(hunch_${folder} STATIC ${sources})
  set_target_properties(hunch_${folder} PROPERTIES LINKER_LANGUAGE CXX)
  list(TRANSFORM LAYER_ABOVE PREPEND hunch_)
  target_link_libraries(hunch_${folder} PUBLIC ${LAYER_ABOVE} PRIVATE ${LAYER_LIBRARIES})
endfunction()
