if(WEFT_PACK AND NOT WEFT_PACK_ONLINE)
    add_library(weft_net INTERFACE)
    add_library(weft::net ALIAS weft_net)
    return()
endif()

# It is built only for a game that links it, and no other needs its libraries.
add_library(weft_net STATIC)
add_library(weft::net ALIAS weft_net)
set_target_properties(weft_net PROPERTIES LINKER_LANGUAGE C)
weft_find_net()
if(NOT PROJECT_IS_TOP_LEVEL OR NOT TARGET weft::net_libraries)
    set_target_properties(weft_net PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(NOT TARGET weft::net_libraries)
    target_sources(weft_net PRIVATE missing.c)
    target_link_libraries(weft_net PUBLIC weft_core)
    return()
endif()
target_compile_definitions(weft_net PUBLIC WEFT_WITH_NET)
target_link_libraries(weft_net PUBLIC weft_core PRIVATE weft::net_libraries)

weft_layer(net INTO weft_net
    USES app
    SOURCES address.c apply.c bad_link.c build.c commands.c door.c feed.c follow.c guest.c host.c
        inputs.c moments.c network.c pace.c predict.c session.c smoothing.c transfer.c wire.c
        wire_inputs.c)
target_link_libraries(weft_net_layer PRIVATE weft::net_libraries weft::jansson)
if(EMSCRIPTEN)
    target_sources(weft_net_layer PRIVATE browser.c)
    target_compile_definitions(weft_net_layer PRIVATE WEFTP_IN_BROWSER)
else()
    target_sources(weft_net_layer PRIVATE enet.c)
endif()
if(WEFT_WEBSOCKETS_LIBRARY AND WEFT_WEBSOCKETS_INCLUDE_DIR)
    target_sources(weft_net_layer PRIVATE mailbox.c pair.c websocket.c)
    target_compile_definitions(weft_net_layer PRIVATE WEFTP_WITH_WEBSOCKETS)
endif()
