/* The window, and the platform that the loop drives. */
#include "desktop.h"

#include <SDL_opengl.h>
#include <stdlib.h>

struct weftp_Desktop {
    weft_App *app;
    weftp_Media media;
    weft_Canvas *canvas;
    SDL_Window *window;
    SDL_Renderer *renderer;
    weftp_Output output;
    weftp_Devices devices;
    weftp_Mixer *mixer;
    bool vsync;
};

/* With no display, SDL falls back on a driver that shows nothing. That is fine if it was named. */
static bool start_video(void) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver(), *named = SDL_getenv("SDL_VIDEODRIVER");
    return (named && *named) ||
           (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0 &&
            SDL_strcmp(driver, "evdev") != 0);
}

/* Asking Wayland when it cannot be there makes its library print an error of its own. */
static void skip_absent_displays(void) {
#ifdef __linux__
    if (!SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR"))
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "x11,kmsdrm", SDL_HINT_DEFAULT);
#endif
}

static bool gpu_is_emulated(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || strncmp(info.name, "opengl", 6) != 0)
        return false;
    const GLubyte *(GLAPIENTRY * get_string)(GLenum) = NULL;
    void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof address);
    const char *name = get_string ? (const char *)get_string(GL_RENDERER) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") ||
                    strstr(name, "SwiftShader") || strstr(name, "GDI Generic"));
}

/* Where OpenGL runs on the CPU, as in a virtual machine, Weft's own renderer is much faster. */
static SDL_Renderer *create_renderer(SDL_Window *window, bool vsync) {
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (renderer && (SDL_GetHint(SDL_HINT_RENDER_DRIVER) || !gpu_is_emulated(renderer)))
        return renderer;
    if (renderer) SDL_DestroyRenderer(renderer);
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    return renderer ? renderer : SDL_CreateRenderer(window, -1, 0);
}

static bool open_window(weftp_Desktop *desktop, weft_Error *error) {
    const weft_AppDesc *desc = &desktop->app->desc;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* naming a render driver would turn it off */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    skip_absent_displays();
    if (!start_video()) return weft_error(error, "no display to open a window on; try --headless");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (desc->fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    desktop->window = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       desc->width * desc->window_scale,
                                       desc->height * desc->window_scale, flags);
    if (desktop->window)
        desktop->renderer = create_renderer(desktop->window, desc->frame_rate == 0);
    SDL_RendererInfo info;
    if (!desktop->renderer || SDL_GetRendererInfo(desktop->renderer, &info) != 0)
        return weft_error(error, "cannot open a window: %s", SDL_GetError());
    desktop->vsync = (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
    return weftp_output_open(&desktop->output, desktop->renderer) ||
           weft_error(error, "out of memory for a window");
}

static void close_desktop(weftp_Desktop *desktop) {
#ifdef WEFT_WITH_INSPECTOR
    weftp_inspector_destroy(desktop->app->inspector);
#endif
    weftp_mixer_close(desktop->mixer);
    weftp_close_pads(&desktop->devices);
    weftp_output_close(&desktop->output);
    weftp_canvas_destroy(desktop->canvas);
    weftp_media_close(&desktop->media);
    if (desktop->renderer) SDL_DestroyRenderer(desktop->renderer);
    if (desktop->window) SDL_DestroyWindow(desktop->window);
    SDL_Quit();
    free(desktop);
}

static weftp_Layout lay_out(const weft_App *app, int width, int height) {
    weft_Vec2 screen = {(float)app->desc.width, (float)app->desc.height};
    return weftp_lay_out(screen, app->desc.scaling, width, height);
}

/* With vsync the limit is a little loose, so that the display sets the pace. */
static double shortest_frame(const weftp_Desktop *desktop) {
    if (desktop->app->desc.frame_rate > 0) return 1 / desktop->app->desc.frame_rate;
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(desktop->window), &mode);
    return (desktop->vsync ? 0.95 : 1) / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

static void measure_window(weftp_Desktop *desktop) {
    int width = 0, height = 0, points_across = 0, points_down = 0;
    SDL_GetRendererOutputSize(desktop->renderer, &width, &height);
    SDL_GetWindowSize(desktop->window, &points_across, &points_down);
    desktop->devices.layout = lay_out(desktop->app, width, height);
    desktop->devices.pixels_per_point = (weft_Vec2){(float)width / (float)SDL_max(points_across, 1),
                                                    (float)height / (float)SDL_max(points_down, 1)};
    desktop->app->screen = desktop->devices.layout.screen;
    desktop->app->frame_seconds = shortest_frame(desktop);
}

static weftp_Desktop *open_desktop(weft_App *app, weft_Error *error) {
    SDL_SetMainReady();
    weft_error(error, "out of memory for drawing");
    weftp_Desktop *desktop = calloc(1, sizeof *desktop);
    if (!desktop) return NULL;
    desktop->app = app;
    if (weftp_media_open(&desktop->media)) desktop->canvas = weftp_canvas_create(&desktop->media);
    if (!desktop->canvas || !(app->options.headless || open_window(desktop, error))) {
        close_desktop(desktop);
        return NULL;
    }
    if (app->options.headless) return desktop;
    measure_window(desktop);
    weftp_canvas_preload(desktop->canvas, app->world);
    desktop->mixer = weftp_mixer_open(app->world);
#ifdef WEFT_WITH_INSPECTOR
    app->inspector = weftp_inspector_create(app, desktop->canvas);
#endif
    return desktop;
}

static bool is_fullscreen_key(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.mod & KMOD_ALT &&
           event->key.keysym.scancode == SDL_SCANCODE_RETURN;
}

static void poll_events(weftp_Desktop *desktop) {
    weft_App *app = desktop->app;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            weft_app_quit(app);
        else if (event.type == SDL_WINDOWEVENT)
            measure_window(desktop);
        else if (event.type == SDL_RENDER_DEVICE_RESET)
            weftp_output_drop_textures(&desktop->output);
        else if (is_fullscreen_key(&event))
            weft_app_set_fullscreen(app, !app->fullscreen);
        else
            weftp_handle_device_event(&desktop->devices, app, &event);
    }
    measure_window(desktop);
}

/* The window shows the inspector; a screenshot does not. */
static void window_overlay(weft_App *app, weft_Canvas *canvas) {
    if (app->desc.overlay) app->desc.overlay(app, canvas);
#ifdef WEFT_WITH_INSPECTOR
    if (app->inspector) weftp_inspector_draw(app->inspector);
#endif
}

static weftp_Frame record(weftp_Desktop *desktop, weftp_Layout layout, float alpha, float seconds,
                          void (*overlay)(weft_App *, weft_Canvas *)) {
    weft_App *app = desktop->app;
    weftp_FrameDesc desc = {
        layout, app->desc.background, alpha, seconds, (float)app->pacer.step_seconds, overlay, app};
    return weftp_canvas_record(desktop->canvas, app->world, &desc);
}

static void present(weftp_Desktop *desktop, float alpha, float seconds) {
#ifdef WEFT_WITH_INSPECTOR
    if (desktop->app->inspector) weftp_inspector_update(desktop->app->inspector, weft_clock());
#endif
    weftp_mixer_update(desktop->mixer, desktop->app->world, desktop->app->screen);
    if (SDL_GetWindowFlags(desktop->window) & SDL_WINDOW_MINIMIZED) return;
    double start = weft_clock();
    weftp_Layout layout = desktop->devices.layout;
    weftp_Frame frame = record(desktop, layout, alpha, seconds, window_overlay);
    weftp_output_draw(&desktop->output, &frame, layout.width, layout.height);
    weft_FrameStats *stats = &desktop->app->stats;
    stats->quads = frame.count;
    stats->draw_calls = desktop->output.draw_calls;
    stats->draw_seconds = weft_clock() - start;
    SDL_RenderPresent(desktop->renderer);
}

static bool screenshot(weftp_Desktop *desktop, const char *path, weft_Error *error) {
    const weft_App *app = desktop->app;
    int width = app->desc.width * app->desc.window_scale;
    int height = app->desc.height * app->desc.window_scale;
    weftp_Bitmap image = {calloc((size_t)width * (size_t)height, 4), width, height, width};
    if (!image.pixels) return weft_error(error, "cannot write %s: out of memory", path);
    weftp_Frame frame = record(desktop, lay_out(app, width, height), 1,
                               (float)app->pacer.step_seconds, app->desc.overlay);
    weftp_rasterize(&frame, &image);
    bool written = weftp_write_png(&image, path, error);
    free(image.pixels);
    return written;
}

static void set_fullscreen(weftp_Desktop *desktop, bool fullscreen) {
    SDL_SetWindowFullscreen(desktop->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static bool user_path(weftp_Desktop *desktop, const char *name, char *path, size_t size) {
    char *folder = SDL_GetPrefPath("", weft_schema(desktop->app->world)->name);
    bool fits = folder && (size_t)SDL_snprintf(path, size, "%s%s", folder, name) < size;
    SDL_free(folder);
    return fits;
}

static bool reload(weftp_Desktop *desktop, weft_AssetKind kind, uint32_t id, const char *path,
                   weft_Error *error) {
    const weft_World *world = desktop->app->world;
    if (kind == WEFT_ASSET_TEXTURE)
        return weftp_canvas_reload_texture(desktop->canvas, world, id, path, error);
    if (kind != WEFT_ASSET_FONT) /* a silent game has nothing to replace */
        return !desktop->mixer || weftp_mixer_reload(desktop->mixer, world, kind, id, path, error);
    if (!weftp_reload_font(&desktop->media, world, id, path, error)) return false;
    weftp_forget_glyphs(desktop->canvas);
    return true;
}

const weft_Platform *weft_sdl_platform(void) {
    static const weft_Platform platform = {open_desktop, close_desktop,  poll_events, present,
                                           screenshot,   set_fullscreen, user_path,   reload};
    return &platform;
}
