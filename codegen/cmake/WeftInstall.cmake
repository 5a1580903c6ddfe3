# `cmake --install` and CPack. The generator finds the standard schemas beside its own folder, as
# in a checkout, so the prefix may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config "${CMAKE_INSTALL_LIBDIR}/cmake/weft")
set(scripts share/weft/codegen/cmake)

set_target_properties(weft_core PROPERTIES EXPORT_NAME core)
install(TARGETS weft_core EXPORT weftCore)
install(EXPORT weftCore NAMESPACE weft:: DESTINATION "${config}")
if(WEFT_APP)
    set_target_properties(weft_app PROPERTIES EXPORT_NAME app)
    install(TARGETS weft_app EXPORT weftApp)
    install(EXPORT weftApp NAMESPACE weft:: DESTINATION "${config}")
endif()
if(TARGET weft::net_libraries)
    set_target_properties(weft_net PROPERTIES EXPORT_NAME net)
    install(TARGETS weft_net EXPORT weftNet)
    install(EXPORT weftNet NAMESPACE weft:: DESTINATION "${config}")
endif()

install(DIRECTORY runtime/include/weft DESTINATION include)
install(DIRECTORY codegen DESTINATION share/weft USE_SOURCE_PERMISSIONS
    PATTERN __pycache__ EXCLUDE PATTERN WeftInstall.cmake EXCLUDE PATTERN *.in EXCLUDE)
install(DIRECTORY schema/weft DESTINATION share/weft/schema)
install(FILES schema/weft.schema.json DESTINATION share/weft/schema)
# `weft pack` builds the engine again for each target.
install(FILES CMakeLists.txt LICENSE DESTINATION share/weft/source)
install(DIRECTORY codegen runtime DESTINATION share/weft/source USE_SOURCE_PERMISSIONS
    PATTERN __pycache__ EXCLUDE)
install(DIRECTORY schema/weft DESTINATION share/weft/source/schema)
install(PROGRAMS codegen/weft DESTINATION bin)
install(TARGETS weft-dump DESTINATION libexec/weft)
install(FILES runtime/inspect/weft_gdb.py DESTINATION share/weft/gdb)
install(FILES LICENSE README.md DESTINATION share/doc/weft)
install(DIRECTORY docs DESTINATION share/doc/weft)

configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/weftConfig.cmake.in" weftConfig.cmake
    INSTALL_DESTINATION "${config}" PATH_VARS scripts)
write_basic_package_version_file(weftConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/weftConfig.cmake" "${PROJECT_BINARY_DIR}/weftConfigVersion.cmake"
    DESTINATION "${config}")

set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Weft authors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3-yaml, python3-jinja2, libjansson-dev")
if(WEFT_APP)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
        ", libsdl2-dev, libsdl2-image-dev, libsdl2-ttf-dev, libsdl2-mixer-dev")
endif()
if(TARGET weft::net_libraries)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libenet-dev, zlib1g-dev, libwebsockets-dev")
endif()
include(CPack)
