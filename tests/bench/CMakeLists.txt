enable_language(CXX)

# EnTT is only headers. Without it the benchmarks leave its columns empty.
find_path(ENTT_INCLUDE_DIR entt/entt.hpp HINTS "${weft_BINARY_DIR}/peers/include")
add_library(weft_bench_entt INTERFACE)
if(ENTT_INCLUDE_DIR)
    target_include_directories(weft_bench_entt SYSTEM INTERFACE "${ENTT_INCLUDE_DIR}")
endif()

# Likewise flecs 4, which must be installed: give its folder in CMAKE_PREFIX_PATH.
find_path(FLECS_INCLUDE_DIR flecs.h)
find_library(FLECS_LIBRARY NAMES flecs_static flecs)
add_library(weft_bench_flecs INTERFACE)
if(FLECS_INCLUDE_DIR AND FLECS_LIBRARY)
    target_include_directories(weft_bench_flecs SYSTEM INTERFACE "${FLECS_INCLUDE_DIR}")
    target_link_libraries(weft_bench_flecs INTERFACE "${FLECS_LIBRARY}")
    target_compile_definitions(weft_bench_flecs INTERFACE HAVE_FLECS=1 FLECS_NO_CPP)
endif()

add_custom_target(weft_benchmarks)

# A program, built as bench/NAME, that prints Markdown tables. `./dev bench` runs them all.
function(weft_bench name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SCHEMA;LIBRARIES")
    add_executable(bench-${name} ${arg_SOURCES})
    weft_own_target(bench-${name})
    add_dependencies(weft_benchmarks bench-${name})
    foreach(schema IN LISTS arg_SCHEMA)
        weft_add_schema(bench-${name} "${schema}")
    endforeach()
    set_target_properties(bench-${name} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}/bench")
    target_include_directories(bench-${name} PRIVATE "${weft_SOURCE_DIR}/tests/bench")
    target_link_libraries(bench-${name} PRIVATE weft::core ${arg_LIBRARIES})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
