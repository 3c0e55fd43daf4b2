find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts)
if(NOT DEFINED CMAKE_AUTOMOC)
  set(CMAKE_AUTOMOC ON)
endif()
# With the compiler's macros, moc 6.4 fails to parse GCC 12's <concepts>.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
# Widget code waits on Qt, not on itself; this level compiles a third sooner.
add_compile_options($<$<CONFIG:Release>:-O1>)

hunch_layer(document ABOVE core)
target_link_libraries(hunch_document PUBLIC Qt6::Gui)

hunch_layer(theme ABOVE document)
target_link_libraries(hunch_theme PUBLIC Qt6::Widgets)
file(GLOB look CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/style.qss ${PROJECT_SOURCE_DIR}/resources/icons/*.png)
qt_add_resources(hunch_theme look PREFIX /hunch BASE ${PROJECT_SOURCE_DIR}/resources FILES ${look})
# For systems that cannot be asked to install them.
set(HUNCH_FONTS "" CACHE STRING "Font files to build into the program")
foreach(font ${HUNCH_FONTS})
  cmake_path(GET font FILENAME name)
  set_source_files_properties(${font} PROPERTIES QT_RESOURCE_ALIAS ${name})
endforeach()
if(HUNCH_FONTS)
  qt_add_resources(hunch_theme fonts PREFIX /hunch/fonts FILES ${HUNCH_FONTS})
endif()

hunch_layer(controls ABOVE theme)

hunch_layer(charts ABOVE controls LIBRARIES Qt6::Charts)

hunch_layer(graph ABOVE charts)

hunch_layer(export ABOVE graph)

hunch_layer(pages ABOVE export)

hunch_layer(shell ABOVE pages)
set_source_files_properties(shell/installed_files.cpp PROPERTIES
                            COMPILE_DEFINITIONS HUNCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
