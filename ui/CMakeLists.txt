find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
if(NOT DEFINED CMAKE_AUTOMOC)
  set(CMAKE_AUTOMOC ON)
endif()
# Widget code waits on Qt, not on itself; this level compiles a third sooner.
add_compile_options($<$<CONFIG:Release>:-O1>)

hunch_layer(document ABOVE core)
target_link_libraries(hunch_document PUBLIC Qt6::Gui)

hunch_layer(theme ABOVE document)
target_link_libraries(hunch_theme PUBLIC Qt6::Widgets)

hunch_layer(controls ABOVE theme)

hunch_layer(charts ABOVE controls LIBRARIES Qt6::Charts Qt6::Svg)

hunch_layer(graph ABOVE charts)

hunch_layer(export ABOVE graph LIBRARIES Qt6::Svg)

hunch_layer(pages ABOVE export)

hunch_layer(shell ABOVE pages)
