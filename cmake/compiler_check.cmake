# An older compiler would fail later, with pages of errors about the standard library.
set(least 0)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(least 22)
elseif(MINGW)
  set(least 15) # the newest cross-compiler that is packaged
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(least 16)
endif()
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS least)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}, and seam needs ${least} or later. "
                      "Delete ${CMAKE_BINARY_DIR}, and name a newer compiler in CXX.")
endif()
