find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(GLOB_RECURSE cases CONFIGURE_DEPENDS unit/*.cpp e2e/*.cpp)
add_executable(seamTests ${support} ${cases} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/targets.cpp)
seam_group_by_folder(seamTests)
seam_expose(seamTests tests)
set(used jobs seam_options seam::deflate seam::lz4 seam::xxhash seam::zstd seam::spng)
target_link_libraries(seamTests PRIVATE ${used} GTest::gmock GTest::gtest_main)
set(SEAM_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Real worlds and outside judges; tests skip without them")
set_source_files_properties(support/scratch.cpp PROPERTIES COMPILE_DEFINITIONS
  "SEAM_BIN=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\";SEAM_SOURCE=\"${PROJECT_SOURCE_DIR}\";SEAM_SHARED=\"${SEAM_SHARED}\"")
# Test code is mostly macros: optimising it would double the build's time.
target_compile_options(seamTests PRIVATE -O0)
add_dependencies(seamTests seam seamPreview)
gtest_discover_tests(seamTests DISCOVERY_MODE PRE_TEST)

# Only the fuzz preset can link this; elsewhere it is here to be linted.
add_executable(seamFuzz EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
seam_expose(seamFuzz tests)
target_link_libraries(seamFuzz PRIVATE ${used})
if(SEAM_FUZZ)
  target_sources(seamFuzz PRIVATE fuzz/targets.cpp support/made_world.cpp)
  target_link_options(seamFuzz PRIVATE -fsanitize=fuzzer)
endif()

# tests/packaging.sh builds this as its users would.
add_executable(count_zones EXCLUDE_FROM_ALL ../examples/count_zones/count_zones.cpp)
target_link_libraries(count_zones PRIVATE libplanner seam_options)

# The crash tests run the real programs, and a small job of their own, under a library that breaks system calls.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(fault_shim MODULE faults/fault_shim.cpp)
  set_target_properties(fault_shim PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_compile_options(fault_shim PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
  target_link_options(fault_shim PRIVATE -fno-sanitize=all)
  target_link_libraries(fault_shim PRIVATE seam_options ${CMAKE_DL_LIBS})
  add_dependencies(seamTests fault_shim)
endif()
add_executable(copy_job faults/copy_job.cpp)
target_link_libraries(copy_job PRIVATE jobs seam_options)
add_dependencies(seamTests copy_job)

# Each source in bench/ and judges/ is a program that a script beside it runs.
add_custom_target(benchmarks DEPENDS seam seamPreview)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp judges/*.cpp)
foreach(source ${benchmarks})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE jobs seam_options seam::deflate)
  add_dependencies(benchmarks ${name})
endforeach()
