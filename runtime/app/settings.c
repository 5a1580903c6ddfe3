/* Keeps the world's `settings` in the player's folder. */
#include <weft/assets.h>
#include <weft/save.h>

#include "base/bytes.h"
#include "base/file.h"
#include "local/local.h"
#include "state.h"

#define FILE_NAME "settings.json"

/* A slider that is being dragged is not written at every frame. */
static const double SECONDS_BETWEEN_LOOKS = 1;

/* 0 when the schema has none. */
static uint64_t hash_settings(const weft_World *world) {
    const weft_Schema *schema = weft_schema(world);
    uint64_t hash = 0;
    for (uint32_t id = 0; id < schema->store_count; id++) {
        const weft_Type *type = schema->stores[id].type;
        if (!schema->stores[id].settings) continue;
        const char *items = weftp_items(world, id, WEFTP_USE_READ);
        for (size_t i = 0; i < weftp_item_count(world, id); i++)
            hash = weft_mix(hash + 1) + weftp_hash_value(type, items + i * type->size);
        hash = weft_mix(hash) | 1;
    }
    return hash;
}

/* The next change would overwrite what could not be read. */
static void keep_copy(const weft_App *app, const char *path, const weft_Error *fault) {
    char copy[WEFT_MAX_PATH];
    weft_Bytes bytes = {0};
    bool kept = weft_app_user_path(app, FILE_NAME ".bad", copy, sizeof copy) &&
                weftp_read_file(path, &bytes, NULL) && weftp_replace_file(copy, &bytes, NULL);
    weft_warn(app->world, "%s%s", fault->message, kept ? "; a copy is in " FILE_NAME ".bad" : "");
    weft_bytes_free(&bytes);
}

static void read_settings(weft_App *app) {
    char path[WEFT_MAX_PATH];
    weft_Error error;
    if (!hash_settings(app->world) || !weft_app_user_path(app, FILE_NAME, path, sizeof path))
        return;
    if (weftp_file_stamp(path) && !weft_load_settings(app->world, path, &error))
        keep_copy(app, path, &error);
    app->settings_hash = hash_settings(app->world);
}

void weftp_open_settings(weft_App *app) {
    read_settings(app);
    if (app->display) app->platform->display->apply_settings(app->display);
}

void weftp_keep_settings(weft_App *app, bool closing) {
    if (!app->settings_hash) return;
    double now = weft_clock();
    if (!closing && now < app->settings_seen + SECONDS_BETWEEN_LOOKS) return;
    app->settings_seen = now;
    uint64_t hash = hash_settings(app->world);
    char path[WEFT_MAX_PATH];
    weft_Error error;
    if (hash != app->settings_hash && weft_app_user_path(app, FILE_NAME, path, sizeof path) &&
        !weft_save_settings(app->world, path, &error))
        weft_warn(app->world, "%s", error.message);
    app->settings_hash = hash;
}
