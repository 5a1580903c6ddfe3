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

# A fused multiply-add rounds once where other CPUs round twice. gcc on x86 fuses some vector code
# even with contraction off, so it is denied the instructions.
set(gcc "$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>")
set(WEFT_FLOAT_FLAGS "")
if(NOT MSVC)
    list(APPEND WEFT_FLOAT_FLAGS -ffp-contract=off)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
        list(APPEND WEFT_FLOAT_FLAGS "$<${gcc}:-mno-fma;-mno-fma4;-mno-avx512f>")
    endif()
endif()
