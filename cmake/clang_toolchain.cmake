# clang with the standard library of the g++ on PATH. By itself it takes the system's, which may be too old.
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH runtime)
set(CMAKE_CXX_COMPILER clang++-22 --gcc-install-dir=${runtime})
