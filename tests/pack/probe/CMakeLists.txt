# It finds an installed Weft, as a game of release 0.1 may. played.py adds the font and the icon.
cmake_minimum_required(VERSION 3.16)
project(probe C)
find_package(weft 0.1 REQUIRED)

add_executable(probe main.c)
weft_add_schema(probe probe.yaml)
target_link_libraries(probe PRIVATE weft::app)
if(COMMAND weft_pack_note)
    weft_pack_note(probe "the probe goes without nothing")
endif()
