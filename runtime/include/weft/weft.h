/* Weft: everything that needs no window. A generated header includes this for you. */
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#define WEFT_VERSION "0.1.0"

/* Generated code names the table layout that it was written for, and refuses any other. */
#define WEFT_TABLE_VERSION 1

#include <weft/app.h>
#include <weft/events.h>
#include <weft/math.h>
#include <weft/module.h>
#include <weft/query.h>
#include <weft/replay.h>
#include <weft/save.h>
#include <weft/schema.h>
#include <weft/spawn.h>
#include <weft/storage.h>
#include <weft/types.h>
#include <weft/vec2.h>
#include <weft/world.h>

#endif
