# The programs of 0.1. Whoever adds this folder has already got Weft; see project/.
enable_language(CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

add_library(check01 STATIC check/check.c)
target_include_directories(check01 PUBLIC check)

add_executable(ledger01 ledger/main.c ledger/systems.c ledger/world.c ledger/minds.c ledger/saves.c
    ledger/fixtures.c ledger/tools.c ledger/generated_header.c ledger/system_header.c)
weft_add_schema(ledger01 ledger/ledger.yaml)
target_include_directories(ledger01 PRIVATE ledger)
target_link_libraries(ledger01 PRIVATE check01)

add_executable(migration01 migration/main.c migration/before.c)
weft_add_schema(migration01 migration/before.yaml)
weft_add_schema(migration01 migration/after.yaml)
target_link_libraries(migration01 check01)

add_library(vitals01 STATIC duel/vitals.c)
weft_add_schema(vitals01 duel/vitals.yaml)
add_executable(duel01 duel/main.cpp)
weft_add_schema(duel01 duel/duel.yaml)
target_link_libraries(duel01 PRIVATE vitals01 check01)
set_target_properties(duel01 PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)

add_executable(yard01 yard/main.c yard/space.c yard/physics.c yard/maps.c yard/fixtures.c)
weft_add_schema(yard01 "${CMAKE_CURRENT_SOURCE_DIR}/yard/yard.yaml")
target_link_libraries(yard01 PRIVATE check01)

add_library(game01 STATIC arcade/game.c)
weft_add_schema(game01 arcade/arcade.yaml)
target_link_libraries(game01 PUBLIC check01)
add_executable(modules01 arcade/modules.c arcade/media.c arcade/input.c)
target_link_libraries(modules01 PRIVATE game01)
add_executable(server01 arcade/main.c)
target_link_libraries(server01 PRIVATE game01)
if(TARGET weft::app)
    add_executable(arcade01 arcade/main.c)
    target_link_libraries(arcade01 PRIVATE game01 weft::app)
endif()

# For each header, a file that includes it alone and names everything that it declared.
add_library(headers01 OBJECT)
target_link_libraries(headers01 PRIVATE weft::core)
set_target_properties(headers01 PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
file(STRINGS names.txt headers REGEX "^header ")
list(TRANSFORM headers REPLACE "^header " "")
foreach(header IN LISTS headers)
    file(STRINGS names.txt uses REGEX "^(function|constant|type) [^ ]+ ${header}$")
    list(TRANSFORM uses REPLACE "^type ([^ ]+) .*" "    (void)sizeof(\\1 *)")
    list(TRANSFORM uses REPLACE "^[a-z]+ ([^ ]+) .*" "    (void)\\1")
    string(REPLACE ";" ";\n" uses "${uses}")
    string(MAKE_C_IDENTIFIER "${header}" name)
    file(CONFIGURE OUTPUT headers/${name}.c
        CONTENT "#include <${header}>\n\nvoid use_${name}(void) {\n${uses};\n}\n")
    target_sources(headers01 PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/headers/${name}.c")
endforeach()
