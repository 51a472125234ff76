# For find_package(seam): gives seam::planner, seam::survey and seam::world.
include(${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/seamTargets.cmake)
