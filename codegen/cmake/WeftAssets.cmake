# Where a target's assets go: beside the executable, which looks for them there. A library's go to
# where the executables of its folder are built.
function(_weft_asset_folder target result)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        set(folder "$<TARGET_FILE_DIR:${target}>")
    elseif(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
        set(folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    else()
        set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    set(${result} "${folder}/assets" PARENT_SCOPE)
endfunction()
