weft_test(mixer SOURCES test_mixer.c SCHEMA band.yaml)
if(TARGET weft::app)
    weft_test(speakers SOURCES test_speakers.c SCHEMA band.yaml LIBRARIES weft::app weft::sdl)
endif()
