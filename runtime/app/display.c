/* Owns the canvas, the mixer, the menus and the tool, and gives each its share of a frame. */
#include "display.h"

#include <stdlib.h>

#include "canvas/painter.h"
#include "picture.h"
#include "render/services.h"

enum { USUAL_REFRESH_RATE = 60 };

/* With vsync the limit on a frame is a little loose, so that the monitor sets the pace. */
static const double VSYNC_SHARE = 0.95;

static weftp_Layout lay_out(const weft_App *app, int width, int height) {
    weft_Vec2 screen = {(float)app->desc.width, (float)app->desc.height};
    return weftp_lay_out(screen, app->desc.scaling, width, height);
}

static double shortest_frame(const weft_App *app, weftp_WindowState window) {
    if (app->desc.frame_rate > 0) return 1 / app->desc.frame_rate;
    int rate = window.refresh_rate > 0 ? window.refresh_rate : USUAL_REFRESH_RATE;
    return (window.vsync ? VSYNC_SHARE : 1) / rate;
}

void weftp_measure_window(weftp_Display *display) {
    weft_App *app = display->app;
    weftp_WindowState window = display->backend->measure(display->desktop);
    display->layout = lay_out(app, window.width, window.height);
    display->minimized = window.minimized;
    if (!app->fullscreen) app->window_place = window.place;
    app->screen = display->layout.screen;
    app->frame_seconds = shortest_frame(app, window);
}

static void close_display(weftp_Display *display) {
    if (display->tool) display->app->platform->tool->destroy(display->tool);
    if (display->mixer) weftp_audio_of(display->app->world)->close_mixer(display->mixer);
    weftp_canvas_destroy(display->canvas);
    if (display->desktop) display->backend->close(display->desktop);
    free(display);
}

static void furnish_window(weftp_Display *display) {
    weft_App *app = display->app;
    const weftp_RenderServices *render = weftp_render_of(app->world);
    const weftp_AudioServices *audio = weftp_audio_of(app->world);
    weftp_measure_window(display);
    if (render) render->preload_textures(display->canvas, app->world);
    if (audio) display->mixer = audio->open_mixer(app->world, display->backend->speakers);
    if (app->platform->tool)
        display->tool =
            app->platform->tool->create(app, display->canvas, display->backend->keyboard);
}

static const char APP_KEY = 0;

weft_App *weft_canvas_app(const weft_Canvas *canvas) {
    return *(weft_App **)weft_find_scratch(canvas->world, &APP_KEY);
}

bool weftp_lend_app(weft_App *app) {
    weft_App **link = weft_scratch(app->world, &APP_KEY, sizeof(weft_App *), NULL);
    if (link) *link = app;
    return link != NULL;
}

/* What ui systems reach through their canvas. False when memory runs out. */
static bool furnish_canvas(weftp_Display *display) {
    weft_App *app = display->app;
    if (!weftp_lend_app(app)) return false;
    display->ui = weftp_ui_of(app->world);
    if (!display->ui) return true;
    const weftp_Keyboard *keyboard = app->options.headless ? NULL : display->backend->keyboard;
    display->menus = display->ui->open(app->world, app->controls, keyboard);
    return display->menus != NULL;
}

static weftp_Display *open_display(weft_App *app, weft_Error *error) {
    const weft_AppDesc *desc = &app->desc;
    const weftp_WindowDesc window = {
        desc->title,     desc->width * desc->window_scale, desc->height * desc->window_scale,
        app->fullscreen, .vsync = desc->frame_rate == 0,   .place = app->window_place};
    weft_error(error, "out of memory for drawing");
    weftp_Display *display = calloc(1, sizeof *display);
    if (!display) return NULL;
    display->app = app;
    display->backend = app->platform->backend;
    display->desktop =
        display->backend->open(app->options.headless ? NULL : &window, &display->media, error);
    if (display->desktop) display->canvas = weftp_canvas_create(&display->media);
    if (!display->canvas || !furnish_canvas(display)) {
        close_display(display);
        return NULL;
    }
    if (!app->options.headless) furnish_window(display);
    return display;
}

/* A headless run is the same on every machine, whatever keys its player has chosen. */
static void apply_settings(weftp_Display *display) {
    weft_App *app = display->app;
    if (!display->menus || app->options.headless) return;
    bool fullscreen = display->ui->apply_settings(display->menus, app->fullscreen);
    if (fullscreen != app->fullscreen) weft_app_set_fullscreen(app, fullscreen);
}

static void poll_devices(weftp_Display *display) {
    weftp_update_typing(display);
    display->backend->poll(display->desktop, (weftp_EventSink){weftp_route_event, display});
    weftp_measure_window(display);
}

/* A world without Listeners is heard from its cameras, or else from the middle of the screen. */
static void play_sounds(weftp_Display *display) {
    const weft_App *app = display->app;
    const weftp_RenderServices *render = weftp_render_of(app->world);
    int viewer = render ? render->viewer(app->world) : WEFTP_EVERY_PLAYER;
    weftp_Ears ears = {.count = 0};
    for (weft_cameras_Iter it = weft_cameras_iter(app->world); weft_cameras_next(&it);) {
        const weft_Position *position = weft_Position_get(app->world, it.entity);
        const weft_Rotation *rotation = weft_Rotation_get(app->world, it.entity);
        float angle = it.camera->turns && rotation ? rotation->angle : 0;
        if (weftp_is_seen_by(it.camera, viewer))
            weftp_add_ear(&ears, position->x, position->y, angle);
    }
    ears.are_own = ears.count && viewer != WEFTP_EVERY_PLAYER;
    if (!ears.count) weftp_add_ear(&ears, app->screen.x / 2, app->screen.y / 2, 0);
    weftp_audio_of(app->world)->update(display->mixer, &ears);
}

static void end_menus(weftp_Display *display) {
    weft_App *app = display->app;
    bool was_fullscreen = display->menus->was_fullscreen;
    uint32_t sound = display->ui->end_frame(display->menus);
    bool fullscreen = display->menus->fullscreen;
    if (fullscreen != was_fullscreen && fullscreen != app->fullscreen)
        weft_app_set_fullscreen(app, fullscreen);
    if (sound && display->mixer) weftp_audio_of(app->world)->play_local(display->mixer, sound);
}

static void game_overlay(void *context, weft_Canvas *canvas) {
    weftp_Display *display = context;
    weft_App *app = display->app;
    if (app->desc.overlay) app->desc.overlay(app, canvas);
    if (display->menus && canvas->view.ui) end_menus(display);
}

static void smooth(const weft_App *app, bool on) {
    if (app->online.match) app->online.network->smooth(app->online.match, on);
}

static void draw_news(weft_Canvas *canvas, const char *news) {
    weft_Vec2 screen = canvas->view.screen;
    weft_Style style = {.layer = INT16_MAX - 1,
                        .size = fmaxf(screen.y / 36, 7),
                        .align = WEFT_ALIGN_CENTER,
                        .wrap = screen.x * 0.9f};
    weft_Vec2 size = weft_measure_text(canvas, &style, news);
    weft_Vec2 middle = {screen.x / 2, screen.y - size.y / 2 - style.size};
    weft_draw_box(canvas, middle, (weft_Vec2){size.x + style.size, size.y + style.size / 2}, 0,
                  (weft_Color){0, 0, 0, 200}, &style);
    weft_draw_text(canvas, middle, (weft_Color){255, 255, 255, 255}, &style, news);
}

/* The window shows the tool; a screenshot does not. */
static void window_overlay(void *context, weft_Canvas *canvas) {
    weftp_Display *display = context;
    const char *news = weftp_match_news(display->app);
    game_overlay(display, canvas);
    if (canvas->view.ui) smooth(display->app, false); /* the tool shows the world as it is */
    if (canvas->view.ui && news) draw_news(canvas, news);
    if (display->tool) display->app->platform->tool->draw(display->tool);
}

static weftp_Frame record(weftp_Display *display, weftp_Layout layout, float alpha, float seconds,
                          bool for_window) {
    weft_App *app = display->app;
    weftp_FrameDesc desc = {.layout = layout,
                            .background = app->desc.background,
                            .alpha = alpha,
                            .frame_seconds = seconds,
                            .step_seconds = (float)app->pacer.step_seconds,
                            .overlay = for_window ? window_overlay : game_overlay,
                            .context = display,
                            .skips_systems =
                                weftp_is_in_match(app) && !weft_step_count(app->world)};
    if (for_window) smooth(app, true);
    if (display->menus)
        display->ui->begin_frame(display->menus, display->canvas, seconds, !for_window,
                                 app->fullscreen);
    app->drawing = true;
    weftp_Frame frame = weftp_record_picture(display->canvas, app->world, &desc);
    app->drawing = false;
    return frame;
}

static void present(weftp_Display *display, float alpha, float seconds) {
    weft_App *app = display->app;
    if (display->tool) app->platform->tool->update(display->tool, weft_clock());
    if (display->mixer) play_sounds(display);
    if (display->minimized) return;
    double start = weft_clock();
    weftp_Layout layout = display->layout;
    weftp_Frame frame = record(display, layout, alpha, seconds, true);
    app->stats.quads = frame.count;
    app->stats.draw_calls =
        display->backend->draw(display->desktop, &frame, layout.width, layout.height);
    app->stats.draw_seconds = weft_clock() - start;
    weftp_update_typing(display);
    display->backend->present(display->desktop);
    weftp_serve_slots(app);
}

static bool screenshot(weftp_Display *display, const char *path, weft_Error *error) {
    const weft_App *app = display->app;
    int width = app->desc.width * app->desc.window_scale;
    int height = app->desc.height * app->desc.window_scale;
    weftp_Bitmap image = {calloc((size_t)width * (size_t)height, 4), width, height, width};
    if (!image.pixels) return weft_error(error, "cannot write %s: out of memory", path);
    weftp_Frame frame =
        record(display, lay_out(app, width, height), 1, (float)app->pacer.step_seconds, false);
    weftp_rasterize(&frame, &image);
    bool written = display->backend->write_png(&image, path, error);
    free(image.pixels);
    return written;
}

static void set_fullscreen(weftp_Display *display, bool fullscreen) {
    display->backend->set_fullscreen(display->desktop, fullscreen);
}

static bool reload(weftp_Display *display, weft_AssetKind kind, uint32_t id, const char *path,
                   weft_Error *error) {
    const weft_World *world = display->app->world;
    if (kind == WEFT_ASSET_TEXTURE) {
        const weftp_RenderServices *render = weftp_render_of(world);
        if (!render) return weft_error(error, "the schema has no such texture");
        return render->reload_texture(display->canvas, world, id, path, error);
    }
    if (kind == WEFT_ASSET_FONT) {
        if (!display->backend->reload_font(&display->media, world, id, path, error)) return false;
        weftp_forget_glyphs(display->canvas);
        return true;
    }
    if (!display->mixer) return true; /* a silent game has nothing to replace */
    const weftp_AudioServices *audio = weftp_audio_of(world);
    if (kind == WEFT_ASSET_SOUND) return audio->load_sound(display->mixer, id, path, error);
    return audio->load_track(display->mixer, id, path, error);
}

const weftp_DisplayFunctions weftp_display_functions = {.open = open_display,
                                                        .close = close_display,
                                                        .apply_settings = apply_settings,
                                                        .poll = poll_devices,
                                                        .present = present,
                                                        .screenshot = screenshot,
                                                        .set_fullscreen = set_fullscreen,
                                                        .reload = reload};
