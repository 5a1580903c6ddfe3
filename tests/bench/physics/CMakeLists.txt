include("${weft_SOURCE_DIR}/game/scenes/scenes.cmake")
weft_bench(physics SOURCES main.cpp game.cpp large_scenes.c quality.cpp rays.cpp trials.cpp weft.cpp
    SCHEMA physics_bench.yaml LIBRARIES weft_scenes)

# A peer that is not installed is left out, with a note in the output.
# For Box2D, give the folder that it is installed in as CMAKE_PREFIX_PATH.
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
    target_sources(bench-physics PRIVATE box2d.cpp)
    target_link_libraries(bench-physics PRIVATE box2d::box2d)
    target_compile_definitions(bench-physics PRIVATE HAVE_BOX2D)
endif()

find_path(chipmunk_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(chipmunk_LIBRARY chipmunk)
if(chipmunk_INCLUDE_DIR AND chipmunk_LIBRARY)
    target_sources(bench-physics PRIVATE chipmunk.cpp)
    target_include_directories(bench-physics SYSTEM PRIVATE "${chipmunk_INCLUDE_DIR}")
    target_link_libraries(bench-physics PRIVATE "${chipmunk_LIBRARY}")
    target_compile_definitions(bench-physics PRIVATE HAVE_CHIPMUNK)
endif()
