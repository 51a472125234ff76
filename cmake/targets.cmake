add_library(seam_options INTERFACE)
target_compile_options(seam_options INTERFACE
  -Wall -Wextra -Wconversion $<$<BOOL:${SEAM_WERROR}>:-Werror> -fno-math-errno -fno-trapping-math
  -Wno-missing-field-initializers)
# gcc's -Wconversion leaves signs out, and loops that must vectorise join their tests with & and |.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  target_compile_options(seam_options INTERFACE -Wno-sign-conversion -Wno-bitwise-instead-of-logical
    -Wno-pass-failed) # a loop marked for unrolling stays rolled under the sanitizers
endif()

set(seam_fmt fmt::fmt)
if(SEAM_STANDALONE)
  add_library(seam_fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/fmt_runtime.cpp)
  target_include_directories(seam_fmt SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  set(seam_fmt $<BUILD_LOCAL_INTERFACE:seam_fmt> $<INSTALL_INTERFACE:fmt::fmt>)
  target_link_options(seam_options INTERFACE -static-libstdc++ -static-libgcc $<$<PLATFORM_ID:Windows>:-static>)
endif()

# Lets TARGET and its users write #include "FOLDER/file.h" without exposing the other top-level folders.
function(seam_expose target folder)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# With CMAKE_UNITY_BUILD, each folder's sources are one unit, which saves most of the time to build and to lint.
# A source that Highway compiles once for each kind of CPU includes itself, and so stays apart.
function(seam_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL Clang) # gcc gains little from this
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <mutex> <ranges> <set>
                              <fmt/format.h> <nlohmann/json.hpp>)
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(STRINGS ${source} includes_itself REGEX "^#include <hwy/foreach_target.h>")
    if(NOT includes_itself)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# A static library of every source in the top-level FOLDER; the other arguments are what it links.
function(seam_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${folder} STATIC ${sources})
  set_target_properties(${folder} PROPERTIES PREFIX "")
  seam_group_by_folder(${folder})
  seam_expose(${folder} ${folder})
  target_link_libraries(${folder} PRIVATE $<BUILD_INTERFACE:seam_options> ${ARGN})
endfunction()
