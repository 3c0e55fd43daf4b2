find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
add_compile_options($<$<CONFIG:Release>:-O1>)

hunch_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(hunch ${sources})
target_link_libraries(hunch PRIVATE hunch_shell CLI11::CLI11)
set_target_properties(hunch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
