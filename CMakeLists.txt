cmake_minimum_required(VERSION 4.4)
project(seam VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Mends the cliff where a Minecraft base meets new land")

include(cmake/compiler_check.cmake)

option(SEAM_PROGRAMS "Build seam and seamPreview, and not only the libraries" ${PROJECT_IS_TOP_LEVEL})
option(SEAM_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SEAM_STANDALONE "Build fmt, spdlog and the C++ runtime into the programs, so that they run anywhere" OFF)
option(SEAM_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and scanning would turn unity builds off
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(GNUInstallDirs)
include(cmake/library_dependencies.cmake)
include(cmake/targets.cmake)

# One target a folder. Each sees only the headers of the folders that it links.
seam_library(libsurvey PUBLIC ${seam_fmt} Threads::Threads nlohmann_json::nlohmann_json
                       PRIVATE seam::zstd seam::xxhash)
seam_library(libplanner PUBLIC libsurvey PRIVATE seam::highway seam::lua seam::boost)
seam_library(libworld PUBLIC libsurvey PRIVATE seam::deflate seam::lz4 seam::xxhash)
# Fused multiply-adds round differently, and the plan must be the same on every CPU and compiler.
target_compile_options(libsurvey PUBLIC -ffp-contract=off)
target_compile_features(libsurvey PUBLIC cxx_std_23)
foreach(name survey planner world)
  add_library(seam::${name} ALIAS lib${name})
  set_target_properties(lib${name} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME libseam_${name})
endforeach()

if(SEAM_PROGRAMS)
  include(cmake/program_dependencies.cmake)
  add_subdirectory(configs)
  add_subdirectory(preview)
  add_subdirectory(apps)
  if(SEAM_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
