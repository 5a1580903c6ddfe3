# What Weft's own code is compiled with. None of it reaches a game.
function(weft_own_target target)
    target_compile_features(${target} PRIVATE c_std_11)
    if(MSVC)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -fno-math-errno
            $<$<BOOL:${WEFT_WERROR}>:-Werror>)
        target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE)
    endif()
endfunction()

# A layer of the runtime, which sees the standard modules' headers and "core/core.h".
function(weft_runtime_target target)
    weft_own_target(${target})
    target_include_directories(${target} PRIVATE
        "${weft_BINARY_DIR}/standard" "${weft_SOURCE_DIR}/runtime")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    add_dependencies(${target} weft_standard_modules)
endfunction()

# Generates weft_NAME.h for the runtime's use. The tables come from each game's own schema.
function(weft_standard_module name)
    _weft_generate(weft_${name}_schema "${weft_SOURCE_DIR}/schema/weft/${name}.yaml" weft_${name}
        "${weft_BINARY_DIR}/standard")
    add_dependencies(weft_standard_modules weft_${name}_schema)
endfunction()

add_custom_target(weft_standard_modules)
add_library(weft_core STATIC)
add_library(weft::core ALIAS weft_core)
weft_runtime_target(weft_core)
target_compile_features(weft_core PUBLIC c_std_11)
target_include_directories(weft_core PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)

find_package(Threads REQUIRED)
target_link_libraries(weft_core PUBLIC Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)

# A fused multiply-add rounds once where other CPUs round twice. gcc on x86 fuses some vector code
# even with contraction off, so it is denied the instructions.
set(gcc "$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>")
if(NOT MSVC)
    target_compile_options(weft_core PUBLIC -ffp-contract=off)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
        target_compile_options(weft_core PUBLIC "$<${gcc}:-mno-fma;-mno-fma4;-mno-avx512f>")
    endif()
endif()

foreach(layer core modules/space save modules/physics modules/ai modules/input modules/render modules/audio modules/tiled app inspect)
    add_subdirectory(${layer})
endforeach()
if(WEFT_APP)
    add_subdirectory(sdl)
endif()
