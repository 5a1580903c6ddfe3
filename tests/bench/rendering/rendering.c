/* Sprites through Weft beside a plain SDL_RenderCopyEx loop, and a large map beside a small one. */
#include "app/picture.h"
#include "sdl/desktop.h"

#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>

#include <weft/assets.h>

#include "crowd.h"

enum { WIDTH = 800, HEIGHT = 600, TEXTURES = 8, SIDE = 16, MOST_ROUNDS = 101 };

typedef struct Placed {
    int x, y, texture;
    double degrees;
} Placed;

typedef struct Bench {
    SDL_Renderer *renderer;
    SDL_Texture *textures[TEXTURES];
    weftp_Output output;
    weft_Canvas *canvas;
    weft_World *world;
    Placed *sprites;
    int count;
} Bench;

static weftp_Frame record(Bench *bench, const weft_World *world) {
    weftp_FrameDesc desc = {
        .layout = weftp_lay_out((weft_Vec2){WIDTH, HEIGHT}, WEFT_SCALING_FIT, WIDTH, HEIGHT),
        .alpha = 0.5f};
    return weftp_record_picture(bench->canvas, world, &desc);
}

static void draw_with_weft(Bench *bench) {
    weftp_Frame frame = record(bench, bench->world);
    weftp_output_draw(&bench->output, &frame, WIDTH, HEIGHT);
}

static void draw_plainly(Bench *bench) {
    SDL_SetRenderDrawColor(bench->renderer, 0, 0, 0, 255);
    SDL_RenderClear(bench->renderer);
    for (const Placed *s = bench->sprites; s < bench->sprites + bench->count; s++)
        SDL_RenderCopyEx(bench->renderer, bench->textures[s->texture], NULL,
                         &(SDL_Rect){s->x, s->y, SIDE, SIDE}, s->degrees, NULL, SDL_FLIP_NONE);
}

static void only_record(Bench *bench) { record(bench, bench->world); }

/* Reading a pixel back waits until the frame is really drawn. */
static double time_frame(Bench *bench, void (*draw)(Bench *)) {
    uint32_t pixel = 0;
    double start = weft_clock();
    draw(bench);
    if (draw != only_record)
        SDL_RenderReadPixels(bench->renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_RGB888,
                             &pixel, 4);
    return (weft_clock() - start) * 1000;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare);
    return times[count / 2];
}

/* The mean difference of a colour channel between the two pictures, out of 255. */
static double picture_difference(Bench *bench) {
    enum { BYTES = WIDTH * HEIGHT * 3 };
    uint8_t *pixels = calloc(2, BYTES);
    if (!pixels) exit(1);
    for (size_t i = 0; i < 2; i++) {
        (i ? draw_with_weft : draw_plainly)(bench);
        SDL_RenderReadPixels(bench->renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels + i * BYTES,
                             WIDTH * 3);
    }
    double sum = 0;
    for (int i = 0; i < BYTES; i++) sum += abs(pixels[i] - pixels[BYTES + i]);
    free(pixels);
    return sum / BYTES;
}

static void scatter(Bench *bench, int count, bool turned) {
    weft_World *world = bench->world = crowd_world_create(&(weft_WorldDesc){.threads = 1});
    bench->sprites = calloc((size_t)count, sizeof(Placed));
    bench->count = count;
    if (!world || !bench->sprites) exit(1);
    weft_Random random = {1};
    for (Placed *s = bench->sprites; s < bench->sprites + count; s++) {
        s->x = (int)weft_random_below(&random, WIDTH - SIDE);
        s->y = (int)weft_random_below(&random, HEIGHT - SIDE);
        s->texture = (int)weft_random_below(&random, TEXTURES);
        s->degrees = turned ? weft_random_range(&random, 1, 359) : 0;
        weft_Entity entity = weft_spawn(world);
        weft_Sprite_add(world, entity)->texture = weft_texture_names(world)->items[s->texture].id;
        weft_Position_set(world, entity, (weft_Position){s->x + SIDE / 2.0f, s->y + SIDE / 2.0f});
        if (turned) weft_Rotation_add(world, entity)->angle = (float)s->degrees * WEFT_PI / 180;
    }
    weft_step(world, 1.0f / 60);
}

static void compare_sprites(Bench *bench, const char *back_end, int count, bool turned) {
    scatter(bench, count, turned);
    /* SDL's software renderer turns sprites about a slightly different point. */
    double difference = picture_difference(bench);
    if (difference > (turned && bench->output.software ? 30 : 2)) {
        fprintf(stderr, "the pictures differ by %.1f on average\n", difference);
        exit(1);
    }
    double plain[MOST_ROUNDS], weft[MOST_ROUNDS], list[MOST_ROUNDS];
    int rounds = count >= 100000 ? 3 : count >= 10000 ? 9 : 51;
    for (int i = 0; i < rounds; i++) {
        plain[i] = time_frame(bench, draw_plainly);
        weft[i] = time_frame(bench, draw_with_weft);
        list[i] = time_frame(bench, only_record);
    }
    printf("| %s | %d%s | %.2f | %d | %.2f | %.2f | %zu | %.1fx |\n", back_end, count,
           turned ? ", turned" : "", median(plain, rounds), count, median(weft, rounds),
           median(list, rounds), bench->output.draw_calls,
           median(plain, rounds) / median(weft, rounds));
    fflush(stdout);
    weft_world_destroy(bench->world);
    free(bench->sprites);
}

static void open_bench(Bench *bench, SDL_Renderer *renderer, const weftp_Media *media) {
    *bench = (Bench){.renderer = renderer, .canvas = weftp_canvas_create(media)};
    weft_World *world = crowd_world_create(NULL);
    if (!world || !bench->canvas || !weftp_output_open(&bench->output, renderer)) exit(1);
    for (int i = 0; i < TEXTURES; i++) {
        char path[WEFT_MAX_PATH];
        weft_asset_path(world,
                        weft_texture_entry(world, weft_texture_names(world)->items[i].id)->file,
                        path, sizeof path);
        bench->textures[i] = IMG_LoadTexture(renderer, path);
        if (!bench->textures[i]) exit(1);
    }
    weft_world_destroy(world);
}

static void compare_maps(Bench *bench, const char *back_end) {
    weft_World *worlds[2];
    double times[2][MOST_ROUNDS];
    size_t quads[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = crowd_world_create(NULL);
        if (!worlds[i]) exit(1);
        weft_spawn_map(worlds[i], i ? map_large : map_small,
                       (weft_Vec2){i * -8000.0f, i * -8000.0f});
        quads[i] = record(bench, worlds[i]).count;
    }
    for (int round = 0; round < 2 * MOST_ROUNDS; round++) {
        bench->world = worlds[round % 2];
        times[round % 2][round / 2] = time_frame(bench, draw_with_weft);
    }
    double small = median(times[0], MOST_ROUNDS), large = median(times[1], MOST_ROUNDS);
    printf("| %s | %.2f | %zu | %.2f | %zu | %.2fx |\n", back_end, small, quads[0], large, quads[1],
           large / small);
    for (int i = 0; i < 2; i++) weft_world_destroy(worlds[i]);
}

static SDL_Renderer *open_opengl(void) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *window = SDL_CreateWindow("Benchmark", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    return window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
}

int main(void) {
    enum { BACK_ENDS = 2 };
    SDL_Renderer *opengl = open_opengl();
    if (!opengl) printf("OpenGL is skipped: %s\n\n", SDL_GetError());
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    const char *names[BACK_ENDS] = {"OpenGL", "Software"};
    SDL_Renderer *renderers[BACK_ENDS] = {opengl, SDL_CreateSoftwareRenderer(surface)};
    weftp_Media media;
    Bench benches[BACK_ENDS];
    if (!weftp_media_open(&media)) return 1;

    puts("| Back end | Sprites | Plain, ms | Calls | Weft, ms | Of that, the list | Calls | Faster "
         "|\n"
         "|---|---|---|---|---|---|---|---|");
    for (int i = 0; i < BACK_ENDS; i++) {
        if (!renderers[i]) continue;
        open_bench(&benches[i], renderers[i], &media);
        for (int count = 1000; count <= 100000; count *= 10)
            compare_sprites(&benches[i], names[i], count, false);
        compare_sprites(&benches[i], names[i], 10000, true);
    }
    puts("\n| Back end | 50 x 38 map, ms | Quads | 1,000 x 1,000 map, ms | Quads | Cost |\n"
         "|---|---|---|---|---|---|");
    for (int i = 0; i < BACK_ENDS; i++) {
        if (!renderers[i]) continue;
        compare_maps(&benches[i], names[i]);
        weftp_output_close(&benches[i].output);
        weftp_canvas_destroy(benches[i].canvas);
    }
    weftp_media_close(&media);
    if (opengl) SDL_DestroyRenderer(opengl);
    SDL_DestroyRenderer(renderers[1]);
    SDL_FreeSurface(surface);
    SDL_Quit();
    return 0;
}
