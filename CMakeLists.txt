cmake_minimum_required(VERSION 3.25)
project(seam VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(SEAM_TESTS "Build the tests and benchmarks" ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# One target a folder. Each sees only the headers of the folders that it links.
seam_library(libsurvey PUBLIC fmt::fmt Threads::Threads nlohmann_json::nlohmann_json PRIVATE seam::zstd seam::xxhash)
seam_library(libplanner PUBLIC libsurvey PRIVATE seam::highway seam::lua)
seam_library(libworld PUBLIC libsurvey PRIVATE seam::deflate seam::lz4 seam::xxhash)
add_subdirectory(configs)
add_subdirectory(preview)
add_subdirectory(apps)

if(SEAM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
