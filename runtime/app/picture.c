#include "picture.h"

#include "canvas/painter.h"
#include "render/services.h"

weftp_Layout weftp_lay_out(weft_Vec2 screen, weft_Scaling scaling, int width, int height) {
    width = width > 0 ? width : 1;
    height = height > 0 ? height : 1;
    float scale = fminf((float)width / screen.x, (float)height / screen.y);
    if (scaling == WEFT_SCALING_WHOLE && scale > 1) scale = floorf(scale);
    if (scaling == WEFT_SCALING_EXPAND)
        screen = (weft_Vec2){(float)width / scale, (float)height / scale};
    int used_width = (int)weftp_snap(screen.x * scale),
        used_height = (int)weftp_snap(screen.y * scale);
    int left = (width - used_width) / 2, top = (height - used_height) / 2;
    return (weftp_Layout){
        screen, scale, {left, top, left + used_width, top + used_height}, width, height};
}

weftp_Frame weftp_record_picture(weft_Canvas *canvas, const weft_World *world,
                                 const weftp_FrameDesc *desc) {
    const weftp_RenderServices *render = weftp_render_of(world);
    weftp_CameraPass passes[WEFTP_MAX_CAMERAS];
    size_t count =
        render ? render->plan_frame(canvas, world, desc->layout.screen, desc->alpha, passes) : 0;
    return weftp_canvas_record(canvas, world, desc, passes, count);
}
