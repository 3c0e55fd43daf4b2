set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Most of a file's compile time goes into headers, so files are compiled a dozen at a time.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "Files compiled as one; 0 is a whole folder")

# -O2 with the full vectoriser runs as fast as -O3 here and compiles sooner.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -fvect-cost-model=dynamic -DNDEBUG")
  # GCC 12 reports these falsely inside std::string, std::optional and Eigen.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -fno-semantic-interposition)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
  # Clang 19 warns of GCC 12's own std::stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
else()
  message(FATAL_ERROR "Hunch builds with GCC or Clang. For Windows, see docs/installing.md.")
endif()
# Designated initialisers leave out the members that keep their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Wno-sign-compare
                    -fno-math-errno)
if(HUNCH_WERROR)
  add_compile_options(-Werror)
endif()

if(MINGW)
  # GCC does not align Windows' stack for AVX, yet spills to it with moves that demand alignment.
  add_compile_options(-Wa,-mbig-obj,-muse-unaligned-vector-move)
  # The limits on nesting assume a stack as large as Linux's.
  add_link_options(LINKER:--stack,8388608)
endif()

if(HUNCH_SANITIZE)
  add_compile_options(-fsanitize=${HUNCH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${HUNCH_SANITIZE})
endif()

if(HUNCH_SANITIZE STREQUAL "thread")
  add_compile_definitions(HUNCH_SERIAL_LOOPS)
endif()

find_program(HUNCH_CCACHE ccache)
if(HUNCH_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${HUNCH_CCACHE})
endif()
if(LINUX)
  find_program(HUNCH_MOLD mold)
  if(HUNCH_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
  add_link_options(LINKER:--as-needed)
endif()
