# Sets the cache variable `variable` to the first Python on PATH that can import `modules`. A
# machine often has several, and only one with the system's packages.
function(weft_find_python variable modules debian_packages pip_packages)
    # Each edit of a schema runs the configure step again, and a probe takes a tenth of a second.
    if("${${variable}} ${modules}" STREQUAL "${${variable}_PROBED}" AND EXISTS "${${variable}}")
        return()
    endif()
    set(probe "import sys, ${modules}\nsys.exit(sys.version_info < (3, 10))")
    if(${variable})
        set(candidates "${${variable}}")
    else()
        cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
        set(candidates ${Python3_EXECUTABLE})
        foreach(folder IN LISTS folders ITEMS /usr/bin)
            list(APPEND candidates "${folder}/python3" "${folder}/python.exe")
        endforeach()
    endif()
    foreach(python IN LISTS candidates)
        execute_process(COMMAND "${python}" -c "${probe}\n" RESULT_VARIABLE failed
            OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            # A version manager's shim is slow, and may pick another Python in another folder.
            execute_process(COMMAND "${python}" -X utf8 -c "import sys\nprint(sys.executable)"
                OUTPUT_VARIABLE python OUTPUT_STRIP_TRAILING_WHITESPACE ENCODING UTF-8)
            set(${variable} "${python}" CACHE FILEPATH "A Python with ${modules}" FORCE)
            set(${variable}_PROBED "${python} ${modules}" CACHE INTERNAL "")
            return()
        endif()
    endforeach()
    message(FATAL_ERROR "Weft needs Python 3.10 or later with the modules ${modules}.\n"
        "  Debian, Ubuntu: sudo apt-get install ${debian_packages}\n"
        "  elsewhere: python3 -m pip install ${pip_packages}\n"
        "To choose a Python, pass -D${variable}=PATH.")
endfunction()
