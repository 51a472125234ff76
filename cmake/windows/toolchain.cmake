# Cross-builds for Windows with the MinGW and the libraries that dependencies.sh provides.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR}/../../build-windows/libraries)
set(CMAKE_CXX_COMPILER ${CMAKE_FIND_ROOT_PATH}/mingw/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${CMAKE_FIND_ROOT_PATH}/mingw/bin/x86_64-w64-mingw32-windres)
set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
# gcc cannot align the stack for wide vectors on Windows (its bug 54412).
set(CMAKE_CXX_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
