include("${weft_SOURCE_DIR}/game/scenes/scenes.cmake")
weft_bench(physics SOURCES main.cpp game.cpp weft.cpp SCHEMA physics_bench.yaml
    LIBRARIES weft_scenes)

# A peer that is not installed is left out, with a note in the output.
function(weft_physics_peer name header)
    find_path(${name}_INCLUDE_DIR ${header})
    find_library(${name}_LIBRARY ${name})
    if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
        target_sources(bench-physics PRIVATE ${name}.cpp)
        target_include_directories(bench-physics SYSTEM PRIVATE "${${name}_INCLUDE_DIR}")
        target_link_libraries(bench-physics PRIVATE "${${name}_LIBRARY}")
        string(TOUPPER "HAVE_${name}" flag)
        target_compile_definitions(bench-physics PRIVATE ${flag})
    endif()
endfunction()
weft_physics_peer(box2d box2d/b2_world.h)
weft_physics_peer(chipmunk chipmunk/chipmunk.h)
