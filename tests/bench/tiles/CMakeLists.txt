# The schema names its maps, so they are made before it is read.
set(inputs "${CMAKE_CURRENT_BINARY_DIR}/inputs")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS make_inputs.py)
execute_process(COMMAND "${WEFT_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/make_inputs.py" "${inputs}"
    COMMAND_ERROR_IS_FATAL ANY)
weft_bench(tiles SOURCES main.cpp SCHEMA "${inputs}/quarry.yaml")
