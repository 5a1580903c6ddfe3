include(flags.cmake)
include(layers.cmake)

# One archive holds every layer but SDL's. The linker takes from it only what a game's schema and
# code name, so a game links only the modules that it imports.
add_library(weft_core STATIC)
add_library(weft::core ALIAS weft_core)
set_target_properties(weft_core PROPERTIES LINKER_LANGUAGE C)
target_compile_features(weft_core PUBLIC c_std_11)
target_compile_options(weft_core PUBLIC ${WEFT_FLOAT_FLAGS})
target_include_directories(weft_core PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)

find_package(Threads REQUIRED)
weft_find_jansson()
target_link_libraries(weft_core PUBLIC Threads::Threads ${WEFT_MATH_LIBRARY} PRIVATE weft::jansson)

foreach(layer base values core running local save dump modules app net)
    add_subdirectory(${layer})
endforeach()
if(WEFT_INSPECTOR)
    add_subdirectory(inspect)
endif()
if(WEFT_APP)
    add_subdirectory(sdl)
endif()
