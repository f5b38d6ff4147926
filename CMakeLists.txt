cmake_minimum_required(VERSION 3.25)
project(rgc VERSION 0.1.0 LANGUAGES CXX)

option(RGC_WERROR "Treat warnings as errors" OFF)
set(RGC_SANITIZE "" CACHE STRING "Clang's sanitizers: address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_library(CAF_CORE caf_core REQUIRED)
find_library(CAF_IO caf_io REQUIRED)
find_library(ROCKSDB rocksdb REQUIRED)
find_path(VALIJSON_INCLUDE valijson/validator.hpp REQUIRED)
pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(GUMBO REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

if(RGC_SANITIZE)
  include(tests/bench/sanitizers/flags.cmake)
endif()
include(config/build/layers.cmake)
include(config/build/embed.cmake)

rgc_layer(messages PUBLIC fmt::fmt simdjson::simdjson PRIVATE OpenSSL::Crypto PkgConfig::TOML)
add_library(godot_preload MODULE engines/games/godot/preload/main.cpp)
set_target_properties(godot_preload PROPERTIES CXX_COMPILER_LAUNCHER "")
rgc_embed(rgc_messages godot_preload)
rgc_layer(store USES messages PRIVATE ${ROCKSDB} PkgConfig::ZSTD)
rgc_layer(engines USES messages
          PRIVATE CURL::libcurl OpenSSL::SSL PNG::PNG Threads::Threads)
rgc_layer(actors USES store engines PUBLIC ${CAF_CORE} PkgConfig::GIT2
          PRIVATE ${CAF_IO} Eigen3::Eigen)
rgc_layer(runtime USES actors PRIVATE CLI11::CLI11 spdlog::spdlog PkgConfig::TOML OpenSSL::Crypto
          PkgConfig::GUMBO)

# These two decode every event and episode that a command reads.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT RGC_SANITIZE)
  target_compile_options(rgc_messages PRIVATE -O2)
  target_compile_options(rgc_store PRIVATE -O2)
  # GCC 14 cannot use a header that was compiled at another level.
  set_target_properties(rgc_messages rgc_store PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()

add_executable(rgc runtime/main.cpp)
target_link_libraries(rgc PRIVATE rgc_runtime)
target_compile_definitions(rgc PRIVATE RGC_VERSION="${PROJECT_VERSION}")
include(config/build/install.cmake)

option(RGC_TESTS "Offer the tests and benchmarks as targets" OFF)
if(RGC_TESTS)
  add_subdirectory(tests)
endif()
