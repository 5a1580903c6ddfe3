/* The window, and the platform that weft::app gives a game. */
#include "desktop.h"

#include <SDL_opengl.h>
#include <stdlib.h>

#if defined(WEFTP_PACKED) && defined(__linux__)
#include <SDL_image.h>

#include "base/file.h"
#include "base/program.h"
#endif

#ifdef WEFTP_WITH_INSPECTOR
#include "inspect/inspector.h"
#endif

struct weftp_Desktop {
    weftp_Media media;
    SDL_Window *window;
    SDL_Renderer *renderer;
    weftp_Output output;
    weftp_Devices devices;
    bool vsync;
    weftp_WindowPlace move_to; /* after the first events, unless it has no width */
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
#ifdef WEFTP_IN_PAGE
    vsync = false; /* the wait for the browser's frame is the vsync, and SDL would add its own */
#endif
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (renderer && (SDL_GetHint(SDL_HINT_RENDER_DRIVER) || !gpu_is_emulated(renderer)))
        return renderer;
    if (renderer) SDL_DestroyRenderer(renderer);
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    return renderer ? renderer : SDL_CreateRenderer(window, -1, 0);
}

/* A Windows program holds its icon, and a page names its own. */
static void set_icon(SDL_Window *window) {
#if defined(WEFTP_PACKED) && defined(__linux__)
    char path[WEFTP_LONGEST_PATH];
    weftp_program_folder(path, sizeof path);
    SDL_strlcat(path, "/icon.png", sizeof path);
    SDL_Surface *icon = IMG_Load(path);
    if (icon) SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
#else
    (void)window;
#endif
}

static bool open_window(weftp_Desktop *desktop, const weftp_WindowDesc *desc, weft_Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* naming a render driver would turn it off */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_EMSCRIPTEN_ASYNCIFY", "0"); /* only the app's own wait may leave a frame */
    weftp_prepare_typing();
    skip_absent_displays();
    if (!start_video()) return weft_error(error, "no display to open a window on; try --headless");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (desc->fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    weftp_WindowPlace at = desc->place;
    if (!at.width)
        at = (weftp_WindowPlace){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width,
                                 desc->height, false};
    if (!desc->fullscreen && !at.maximized) desktop->move_to = desc->place;
    if (at.maximized) flags |= SDL_WINDOW_MAXIMIZED;
    desktop->window = SDL_CreateWindow(desc->title, at.x, at.y, at.width, at.height, flags);
    if (desktop->window) desktop->renderer = create_renderer(desktop->window, desc->vsync);
    SDL_RendererInfo info;
    if (!desktop->renderer || SDL_GetRendererInfo(desktop->renderer, &info) != 0)
        return weft_error(error, "cannot open a window: %s", SDL_GetError());
    set_icon(desktop->window);
    SDL_StopTextInput(); /* SDL starts it unasked */
    desktop->vsync = (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
    return weftp_output_open(&desktop->output, desktop->renderer) ||
           weft_error(error, "out of memory for a window");
}

static void close_desktop(weftp_Desktop *desktop) {
    weftp_close_pads(&desktop->devices);
    weftp_output_close(&desktop->output);
    weftp_media_close(&desktop->media);
    if (desktop->renderer) SDL_DestroyRenderer(desktop->renderer);
    if (desktop->window) SDL_DestroyWindow(desktop->window);
    SDL_Quit();
    free(desktop);
}

static weftp_Desktop *open_desktop(const weftp_WindowDesc *window, weftp_Media *media,
                                   weft_Error *error) {
    SDL_SetMainReady();
    weftp_Desktop *desktop = calloc(1, sizeof *desktop);
    if (!desktop || !weftp_media_open(&desktop->media)) {
        weft_error(error, "out of memory for drawing");
    } else if (!window || open_window(desktop, window, error)) {
        *media = desktop->media;
        return desktop;
    }
    if (desktop) close_desktop(desktop);
    return NULL;
}

static weftp_WindowState measure(weftp_Desktop *desktop) {
    weftp_WindowState state = {.vsync = desktop->vsync};
    int points_across = 0, points_down = 0;
    SDL_DisplayMode mode = {0};
    SDL_GetRendererOutputSize(desktop->renderer, &state.width, &state.height);
    SDL_GetWindowSize(desktop->window, &points_across, &points_down);
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(desktop->window), &mode);
    desktop->devices.pixels_per_point =
        (weft_Vec2){(float)state.width / (float)SDL_max(points_across, 1),
                    (float)state.height / (float)SDL_max(points_down, 1)};
#ifdef WEFTP_IN_PAGE
    mode.refresh_rate = 1000; /* a browser does not tell its rate, and keeps to it by itself */
#endif
    state.refresh_rate = mode.refresh_rate;
    state.minimized = (SDL_GetWindowFlags(desktop->window) & SDL_WINDOW_MINIMIZED) != 0;
    state.place = (weftp_WindowPlace){0, 0, points_across, points_down,
                                      SDL_GetWindowFlags(desktop->window) & SDL_WINDOW_MAXIMIZED};
    SDL_GetWindowPosition(desktop->window, &state.place.x, &state.place.y);
    return state;
}

static void poll_events(weftp_Desktop *desktop, weftp_EventSink sink) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            sink.deliver(sink.context, &(weftp_DeviceEvent){.kind = WEFTP_DEVICE_QUIT});
        else if (event.type == SDL_WINDOWEVENT)
            sink.deliver(sink.context, &(weftp_DeviceEvent){.kind = WEFTP_DEVICE_RESIZE});
        else if (event.type == SDL_RENDER_DEVICE_RESET)
            weftp_output_drop_textures(&desktop->output);
        else
            weftp_handle_device_event(&desktop->devices, sink, &event);
    }
    /* X11 puts a new window's frame where its inside was asked for. SDL knows the frame by now. */
    if (desktop->move_to.width)
        SDL_SetWindowPosition(desktop->window, desktop->move_to.x, desktop->move_to.y);
    desktop->move_to.width = 0;
}

static size_t draw(weftp_Desktop *desktop, const weftp_Frame *frame, int width, int height) {
    weftp_output_draw(&desktop->output, frame, width, height);
    return desktop->output.draw_calls;
}

static void present(weftp_Desktop *desktop) { SDL_RenderPresent(desktop->renderer); }

static void set_fullscreen(weftp_Desktop *desktop, bool fullscreen) {
    SDL_SetWindowFullscreen(desktop->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static void set_typing(weftp_Desktop *desktop, bool on, weftp_PixelBox caret) {
    weftp_set_typing(&desktop->devices, on, caret);
}

static bool user_path(const char *game, const char *name, char *path, size_t size) {
    char *folder = SDL_GetPrefPath("", game);
    bool fits = folder && (size_t)SDL_snprintf(path, size, "%s%s", folder, name) < size;
    SDL_free(folder);
    return fits;
}

static const weftp_Backend backend = {.open = open_desktop,
                                      .close = close_desktop,
                                      .reload_font = weftp_reload_font,
                                      .write_png = weftp_write_png,
                                      .user_path = user_path,
                                      .poll = poll_events,
                                      .measure = measure,
                                      .draw = draw,
                                      .present = present,
                                      .set_fullscreen = set_fullscreen,
                                      .speakers = &weftp_sdl_speakers,
                                      .set_typing = set_typing,
                                      .keyboard = &weftp_sdl_keyboard};

const weft_Platform *weft_sdl_platform(void) {
#ifdef WEFTP_WITH_INSPECTOR
    static const weft_Platform platform = {&weftp_display_functions, &backend, &weftp_inspector};
#else
    static const weft_Platform platform = {&weftp_display_functions, &backend, NULL};
#endif
    return &platform;
}
