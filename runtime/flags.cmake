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
    if(WEFT_PACK STREQUAL "web")
        target_compile_definitions(${target} PRIVATE WEFTP_IN_PAGE)
    endif()
endfunction()

# A fused multiply-add rounds once where other CPUs round twice, so compilers may not choose it.
# MSVC does not unless told to; clang-cl does, and takes clang's flags behind a prefix.
set(WEFT_FLOAT_FLAGS "")
if(NOT MSVC)
    set(WEFT_FLOAT_FLAGS -ffp-contract=off)
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    set(WEFT_FLOAT_FLAGS /clang:-ffp-contract=off)
endif()

# gcc on x86 fuses some vector code even so, and is denied the instructions. A game's target can
# have them back: the expression reads the property of the target that is being compiled.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(gcc "$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>")
    set(denied "$<AND:${gcc},$<NOT:$<BOOL:$<TARGET_PROPERTY:WEFT_ALLOW_FMA>>>>")
    foreach(flag -mno-fma -mno-fma4 -mno-avx512f)
        list(APPEND WEFT_FLOAT_FLAGS "$<${denied}:${flag}>")
    endforeach()
endif()

# Where the mathematics is part of the C library, there may be no other to link.
include(CheckLibraryExists)
set(CMAKE_REQUIRED_QUIET ON)
if(NOT MSVC)
    check_library_exists(m floor "" WEFT_HAS_LIBM)
endif()
set(WEFT_MATH_LIBRARY "")
if(WEFT_HAS_LIBM)
    set(WEFT_MATH_LIBRARY m)
endif()
