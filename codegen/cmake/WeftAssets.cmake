# Where a target's assets go: beside the executable, which looks for them there. A library's go to
# where the executables of its folder are built.
function(_weft_asset_folder target result)
    get_target_property(type ${target} TYPE)
    get_target_property(programs ${target} RUNTIME_OUTPUT_DIRECTORY)
    if(type STREQUAL "EXECUTABLE")
        set(folder "$<TARGET_FILE_DIR:${target}>")
    elseif(programs)
        set(folder "${programs}")
    else()
        set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    set(${result} "${folder}/assets" PARENT_SCOPE)
endfunction()
