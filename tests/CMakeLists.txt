find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(FATAL_ERROR "Weft's tests need cmocka (Debian, Ubuntu: sudo apt-get install "
        "libcmocka-dev). To build without them, pass -DWEFT_TESTS=OFF.")
endif()
weft_find_python(WEFT_TEST_PYTHON "yaml, jinja2, pytest, hypothesis, jsonschema"
    "python3-yaml python3-jinja2 python3-pytest python3-hypothesis python3-jsonschema"
    "pyyaml jinja2 pytest hypothesis jsonschema")

# A cmocka program, built as test-NAME.
function(weft_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SCHEMA;LIBRARIES")
    add_executable(test-${name} ${arg_SOURCES})
    weft_own_target(test-${name})
    foreach(schema IN LISTS arg_SCHEMA)
        weft_add_schema(test-${name} "${schema}")
    endforeach()
    target_include_directories(test-${name} PRIVATE
        "${CMOCKA_INCLUDE_DIR}" "${weft_SOURCE_DIR}/tests/support")
    target_link_libraries(test-${name} PRIVATE
        weft::core weft_private_headers "${CMOCKA_LIBRARY}" ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

# A pytest file or folder. It finds what was built through WEFT_BUILD_DIR. The label `builds` marks
# one that compiles for itself, and so need not run again for each configuration. `slow` marks
# one that `./dev test` leaves to CI.
function(weft_pytest name path)
    add_test(NAME ${name} COMMAND "${WEFT_TEST_PYTHON}" -B -m pytest -q -p no:cacheprovider
        "${CMAKE_CURRENT_SOURCE_DIR}/${path}")
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "WEFT_BUILD_DIR=${weft_BINARY_DIR};WEFT_DUMP=$<TARGET_FILE:weft-dump>"
        LABELS "${ARGN}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    if(NOT folder MATCHES "/bench$")
        add_subdirectory("${folder}")
    endif()
endforeach()
