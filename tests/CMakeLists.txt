find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# The program's own tests start it, and other tools, as POSIX does.
if(HUNCH_BUILD_PROGRAM AND UNIX)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Test)
  set(tests_program ON)
endif()

if(HUNCH_BUILD_BENCHMARKS AND tests_program)
  add_subdirectory(bench)
endif()

# Without libFuzzer it is only compiled, so that it stays in step with the parsers.
add_library(fuzz_targets OBJECT fuzz/parsers_fuzzer.cpp)
target_link_libraries(fuzz_targets PUBLIC hunch_core)
if(HUNCH_SANITIZE MATCHES "address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  foreach(layer base table cases bayesnet knowledge project)
    target_compile_options(hunch_${layer} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endforeach()
  add_executable(fuzzer EXCLUDE_FROM_ALL)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# The tests' time is spent in the code under test, so they are built for a quick compile.
add_compile_options($<$<CONFIG:Release>:-O0>)

hunch_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/program\\.cpp$")
endif()
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC hunch_base GTest::gtest GTest::gmock rapidcheck)

set(test_seconds 1200)
if(HUNCH_SANITIZE)
  set(test_seconds 7200)
endif()

# Places are compiled into one file alone, so the others are the same in every checkout.
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "HUNCH_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";HUNCH_CORPUS_DIR=\"${HUNCH_CORPUS_DIR}\";HUNCH_PROGRAM=\"${PROJECT_BINARY_DIR}/hunch\"")

# One program a folder: tests/core/table becomes test_core_table.
function(hunch_tests folder)
  hunch_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  if(sources)
    string(REPLACE "/" "_" name test_${folder})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_test(NAME ${folder} COMMAND ${name} --gtest_brief=1)
    # RapidCheck takes its seed from the environment.
    set_tests_properties(${folder} PROPERTIES TIMEOUT ${test_seconds} ENVIRONMENT RC_PARAMS=seed=1)
  endif()
endfunction()

foreach(layer base numerics table cases bayesnet knowledge mlp prior learning learners evaluation figure project workflow report)
  hunch_tests(core/${layer} test_support hunch_${layer} Eigen3::Eigen GTest::gtest_main)
endforeach()
target_link_libraries(test_core_learners PRIVATE hunch_project)
target_link_libraries(test_core_table PRIVATE hunch_cases pugixml::pugixml ${HUNCH_READSTAT_LIBRARY})
hunch_tests(architecture test_support GTest::gtest_main)

if(NOT tests_program)
  return()
endif()

hunch_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/window_support)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(test_window_support STATIC ${sources})
target_link_libraries(test_window_support PUBLIC test_support hunch_shell Qt6::Test)
# Apart, since the window's benchmarks have a main() of their own.
add_library(test_window_main STATIC window_support/main.cpp)
target_link_libraries(test_window_main PUBLIC test_window_support)

hunch_tests(commands test_support hunch_core PkgConfig::Zip GTest::gtest_main)
if(TARGET test_commands)
  add_dependencies(test_commands hunch)
endif()

# The job layer on its own, so that ThreadSanitizer needs no build of everything else.
if(HUNCH_SANITIZE STREQUAL "thread")
  qt_wrap_cpp(jobs_moc ${PROJECT_SOURCE_DIR}/ui/document/jobs.h)
  add_executable(test_jobs threads/main.cpp ui/document/jobs_test.cpp ${PROJECT_SOURCE_DIR}/ui/document/jobs.cpp ${jobs_moc})
  target_link_libraries(test_jobs PRIVATE hunch_base Qt6::Test GTest::gtest)
endif()

file(GLOB window_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ui/*)
foreach(folder ${window_folders} end_to_end)
  hunch_tests(${folder} test_window_main)
endforeach()
