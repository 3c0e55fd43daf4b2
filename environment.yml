# Builds Hunch on any Linux, without root: see docs/installing.md.
name: hunch
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - binutils
  - cmake
  - make
  - ninja
  - pkg-config
  - qt6-main
  - qt6-charts
  - libgl-devel
  - font-ttf-dejavu-sans-mono
  - cli11
  - cpp-expected
  - eigen
  - expat
  - fmt
  - freexl
  - graphviz
  - icu
  - libboost-headers
  - libhwy
  - libsvm
  - libxgboost=*=cpu*
  - libzip
  - nlohmann_json
  - pugixml
  - readstat
  - tbb-devel
  - xxhash
  - zlib
  - gtest
  - gmock
  - rapidcheck
