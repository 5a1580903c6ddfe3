# A frozen program may earn warnings, but not those that mean a declaration has gone or changed.
if(NOT MSVC)
    foreach(warning implicit-function-declaration incompatible-pointer-types int-conversion)
        add_compile_options($<$<COMPILE_LANGUAGE:C>:-Werror=${warning}>)
    endforeach()
endif()

file(GLOB releases CONFIGURE_DEPENDS [0-9]*/CMakeLists.txt)
foreach(release IN LISTS releases)
    cmake_path(GET release PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()

# What the transcripts need to know of this build.
find_program(WEFT_XVFB_RUN xvfb-run)
find_program(WEFT_XDOTOOL xdotool)
set(flags "")
if(WEFT_SANITIZE)
    set(flags "-fsanitize=${WEFT_SANITIZE}")
endif()
file(GENERATE OUTPUT "${weft_BINARY_DIR}/compat.json" CONTENT "{
  \"programs\": \"${CMAKE_CURRENT_BINARY_DIR}\",
  \"python\": \"${WEFT_PYTHON}\",
  \"cc\": \"${CMAKE_C_COMPILER}\",
  \"cflags\": \"${flags}\",
  \"features\": {
    \"app\": $<BOOL:${WEFT_APP}>,
    \"inspector\": $<BOOL:${WEFT_INSPECTOR}>,
    \"xvfb\": $<AND:$<BOOL:${WEFT_XVFB_RUN}>,$<BOOL:${WEFT_XDOTOOL}>>
  }
}\n")

weft_pytest(compat test_commands.py)
weft_pytest(compat-frozen test_frozen.py)
weft_pytest(compat-projects slow.py builds slow)
