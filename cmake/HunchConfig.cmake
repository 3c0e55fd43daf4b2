# Gives the target Hunch::core. Its layers are static libraries, so their libraries are found too.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/HunchTargets.cmake)
