/* A world as it looks in an output of some size. */
#ifndef WEFTP_APP_PICTURE_H
#define WEFTP_APP_PICTURE_H

#include <weft/app.h>

#include "canvas/passes.h"

weftp_Layout weftp_lay_out(weft_Vec2 screen, weft_Scaling scaling, int width, int height);

/* weftp_canvas_record, through the world's cameras if it has any. */
weftp_Frame weftp_record_picture(weft_Canvas *canvas, const weft_World *world,
                                 const weftp_FrameDesc *desc);

#endif
