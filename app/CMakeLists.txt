find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
add_compile_options($<$<CONFIG:Release>:-O1>)

hunch_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(hunch ${sources})
target_link_libraries(hunch PRIVATE hunch_shell CLI11::CLI11)
set_target_properties(hunch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  # A program opens a console always or never, so there are two. Typing `hunch` finds the .com first.
  add_executable(hunch_console $<TARGET_OBJECTS:hunch>)
  target_link_libraries(hunch_console PRIVATE hunch_shell)
  set_target_properties(hunch_console PROPERTIES OUTPUT_NAME hunch SUFFIX .com RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(hunch PRIVATE -mwindows)
endif()
