/* Weft: everything that needs no window. A generated header includes this for you.
 *
 * Names that start with weftp_ or WEFTP_, and all of internal/, serve generated code and the
 * runtime. They may change in any release. */
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#define WEFT_VERSION "0.2.0"

/* Generated code names the table layout that it was written for, and refuses any other. */
#define WEFT_TABLE_VERSION 3

#include <weft/events.h>
#include <weft/internal/events.h>
#include <weft/internal/keys.h>
#include <weft/internal/query.h>
#include <weft/internal/range.h>
#include <weft/internal/rows.h>
#include <weft/internal/spawn.h>
#include <weft/math.h>
#include <weft/module.h>
#include <weft/schema.h>
#include <weft/types.h>
#include <weft/vec2.h>
#include <weft/world.h>

/* A layer of the runtime sees only those below it, and includes these itself. */
#ifndef WEFTP_LAYER
#include <weft/app.h>
#include <weft/replay.h>
#include <weft/save.h>
#endif

#endif
