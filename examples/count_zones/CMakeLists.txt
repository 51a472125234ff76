cmake_minimum_required(VERSION 4.4)
project(count_zones LANGUAGES CXX)

# Uses an installed seam or, given -DSEAM_GIT=URL, builds the libraries from that repository.
if(SEAM_GIT)
  include(FetchContent)
  set(SEAM_TAG main CACHE STRING "The branch, tag or commit to fetch")
  FetchContent_Declare(seam GIT_REPOSITORY ${SEAM_GIT} GIT_TAG ${SEAM_TAG})
  FetchContent_MakeAvailable(seam)
else()
  find_package(seam 0.1 REQUIRED)
endif()

add_executable(count_zones count_zones.cpp)
target_link_libraries(count_zones PRIVATE seam::planner)
