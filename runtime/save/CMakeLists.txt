weft_layer(save
    USES local
    API replay.h save.h
    OFFERS carry.h following.h loading.h recording.h saving.h whole.h
    SOURCES binary_read.c binary_write.c carry_given.c carry_unsaved.c convert.c description_read.c
        description_write.c diff.c follow.c hash.c hints.c inputs.c json_file.c json_parse.c json_read.c
        json_storage.c json_text.c json_write.c key_order.c loader.c migrate.c names.c origins.c
        pack.c recorder.c relatives.c replay.c restore.c save.c scene.c settings.c settle.c
        snapshot.c transfer.c unpack.c validate.c value_digest.c whole.c)
# loading.h includes Jansson, which is not always on the compiler's own path.
target_link_libraries(weft_save_headers INTERFACE weft::jansson)
