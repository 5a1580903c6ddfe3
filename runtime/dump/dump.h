/* Any binary save as JSON, without the game that wrote it. */
#ifndef WEFTP_DUMP_H
#define WEFTP_DUMP_H

#include <weft/save.h>
#include <weft/world.h>

/* Its memory comes from desc's allocator. The error is "error: CAUSE". */
bool weftp_dump_save(const char *data, size_t size, const weft_WorldDesc *desc, weft_Bytes *json,
                     weft_Error *error);

#endif
