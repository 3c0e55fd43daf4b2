# The libraries that Hunch needs on Windows, by the names of Debian's source packages.
cmake_minimum_required(VERSION 3.25)
project(HunchWindowsLibraries NONE)
include(Library.cmake)

headers(boost)
headers(CLI share/cmake/CLI11)
headers(eigen3 share/eigen3/cmake)
headers(hwy/contrib)
headers(nlohmann share/cmake/nlohmann_json)
headers(tl share/cmake/tl-expected)

set(safe_thread_exit CMAKE_SHARED_LINKER_FLAGS=${PROJECT_SOURCE_DIR}/thread_exit.cpp)
set(qt BUILD_SHARED_LIBS=ON QT_BUILD_EXAMPLES=OFF QT_BUILD_TESTS=OFF QT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON)
# Debian's archive lacks the header that tablets need. The rest is unused.
library(qt6-base OPTIONS ${qt} ${safe_thread_exit} INPUT_opengl=no
        WITHOUT tabletevent sql network dbus xml concurrent printsupport testlib opengl dynamicgl vulkan
                mdiarea wizard fontdialog colordialog lcdnumber dial textodfwriter tuiotouch)
library(qt6-charts AFTER qt6-base OPTIONS ${qt} WITHOUT charts_spline_chart charts_pie_chart
        charts_boxplot_chart charts_candlestick_chart charts_datetime_axis)
library(qt6-imageformats AFTER qt6-base OPTIONS ${qt} WITHOUT webp)

# Debian's patches need these two macros to be 1, which its CMake files do not arrange.
library(expat FOLDER expat OPTIONS BUILD_SHARED_LIBS=ON EXPAT_BUILD_TOOLS=OFF EXPAT_BUILD_EXAMPLES=OFF
        EXPAT_BUILD_TESTS=OFF EXPAT_BUILD_DOCS=OFF EXPAT_DTD=OFF "CMAKE_C_FLAGS=-DXML_DTD=1 -DXML_GE=1")
library(fmtlib OPTIONS FMT_DOC=OFF FMT_TEST=OFF)
library(highway OPTIONS HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
library(libzip OPTIONS BUILD_SHARED_LIBS=ON BUILD_TOOLS=OFF BUILD_REGRESS=OFF BUILD_EXAMPLES=OFF BUILD_DOC=OFF
        ENABLE_WINDOWS_CRYPTO=OFF)
library(onetbb OPTIONS BUILD_SHARED_LIBS=ON TBB_TEST=OFF TBB_STRICT=OFF TBBMALLOC_BUILD=OFF TBB_ENABLE_IPO=OFF
        TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)
library(pugixml)
library(xxhash FOLDER cmake_unofficial OPTIONS XXHASH_BUILD_XXHSUM=OFF)

library(icu)
library(freexl AFTER icu)
library(readstat AFTER icu)
library(graphviz)
library(libsvm)
library(dmlc-core OPTIONS USE_OPENMP=OFF)
library(xgboost AFTER dmlc-core OPTIONS ${safe_thread_exit})

library(googletest)
library(rapidcheck)
