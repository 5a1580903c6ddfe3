/* A libFuzzer target for compiled maps: it spawns, edits, steps and draws whatever is accepted. Run
 * it on an empty folder called corpus. */
#include <sys/stat.h>

#include <weft/assets.h>

#include "map_calls.h"
#include "picture.h"

static Studio studio;

static void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) abort();
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    weft_World *world = atlas_world_create(NULL);
    const weft_Names *names = weft_map_names(world);
    for (const weft_Named *map = names->items; map < names->items + names->count; map++) {
        char path[WEFT_MAX_PATH];
        size_t size = 0;
        weft_asset_path(world, weft_map_entry(world, map->id)->file, path, sizeof path);
        void *sample = SDL_LoadFile(path, &size);
        snprintf(path, sizeof path, "corpus/%s", map->name);
        write_file(path, sample, size);
        SDL_free(sample);
    }
    weft_world_destroy(world);
    mkdir("input", 0777), mkdir("input/atlas", 0777), mkdir("input/atlas/maps", 0777);
    open_studio(&studio);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    write_file("input/atlas/maps/things.tmx", data, size);
    Warnings warnings = {0};
    weft_World *world = atlas_world_create(
        &(weft_WorldDesc){.threads = 1, .user = &warnings, .logger = keep_warning});
    weft_set_asset_folder(world, "input");
    weft_Entity level = weft_spawn_map(world, map_things, (weft_Vec2){0, 0});
    use_level(world, level);
    if (weft_leave_map(world, level)) weft_enter_map(world, map_things, (weft_Vec2){1, 0});
    weft_step(world, 0.1f);
    shoot(&studio, world, 48, 32);
    weft_world_destroy(world);
    return 0;
}
