#include "tuner.h"

#include <stdlib.h>

#include "app/tools.h"
#include "base/child.h"
#include "save/loading.h"
#include "tuning.h"
#include "weft_audio.h"
#include "weft_render.h"

#include "canvas/passes.h"

enum { COMMAND_WORDS = 4, FILES_PER_FRAME = 64 };
static const double SECONDS_BETWEEN_SWEEPS = 0.15, NEWS_SECONDS = 3;

typedef struct Source {
    const char *path;
    const char *asset; /* the name that the game knows it by, if it ships as it is */
    bool is_schema;
    uint64_t seen, applied; /* stamps */
    weft_Error fault;
} Source;

struct weftp_Tuner {
    weft_App *app;
    json_t *manifest; /* owns the strings */
    json_t *initial;  /* the singletons' values in the last answer, or NULL before the first */
    const char *command[COMMAND_WORDS + 1];
    weftp_Child generator;
    weft_Bytes schema_fault;
    weft_Error news;
    double now, next_sweep, news_ends;
    size_t next_source, source_count, faulty_sources;
    Source sources[];
};

static json_t *read_manifest(const char *path) {
    weft_Bytes text = {0};
    json_t *manifest =
        weftp_read_file(path, &text, NULL) ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    weft_bytes_free(&text);
    json_object_del(manifest, "outline"); /* only the generator reads it */
    return manifest;
}

static bool list_sources(weftp_Tuner *tuner) {
    for (size_t i = 0; i < COMMAND_WORDS; i++) {
        const json_t *word = json_array_get(json_object_get(tuner->manifest, "command"), i);
        tuner->command[i] = json_string_value(word);
        if (!tuner->command[i]) return false;
    }
    for (size_t i = 0; i < tuner->source_count; i++) {
        const json_t *file = json_array_get(json_object_get(tuner->manifest, "files"), i);
        Source *source = &tuner->sources[i];
        source->path = json_string_value(json_object_get(file, "path"));
        if (!source->path) return false;
        source->asset = json_string_value(json_object_get(file, "asset"));
        source->is_schema = json_is_true(json_object_get(file, "schema"));
        source->seen = source->applied = weftp_file_stamp(source->path);
    }
    return tuner->source_count && tuner->sources[0].seen;
}

weftp_Tuner *weftp_tuner_open(weft_App *app, const char *manifest_path) {
    json_t *manifest = read_manifest(manifest_path);
    size_t count = json_array_size(json_object_get(manifest, "files"));
    weftp_Tuner *tuner = calloc(1, sizeof *tuner + count * sizeof(Source));
    if (!tuner) {
        json_decref(manifest);
        return NULL;
    }
    tuner->app = app;
    tuner->manifest = manifest;
    tuner->source_count = count;
    if (list_sources(tuner)) return tuner;
    weftp_tuner_close(tuner);
    return NULL;
}

void weftp_tuner_close(weftp_Tuner *tuner) {
    if (!tuner) return;
    weftp_stop_child(&tuner->generator);
    weft_bytes_free(&tuner->generator.output);
    weft_bytes_free(&tuner->schema_fault);
    json_decref(tuner->manifest);
    json_decref(tuner->initial);
    free(tuner);
}

static void fault_in_schema(weftp_Tuner *tuner, const char *text) {
    weftp_Writer writer = {.bytes = &tuner->schema_fault};
    size_t length = strlen(text);
    while (length && (text[length - 1] == '\n' || text[length - 1] == '\r')) length--;
    tuner->schema_fault.size = 0;
    weftp_put(&writer, text, length);
    if (weftp_end_text(&writer))
        weft_warn(weft_app_world(tuner->app), "%s", tuner->schema_fault.data);
    else
        tuner->schema_fault.size = 0;
}

static void start_generator(weftp_Tuner *tuner) {
    weft_Error error;
    weftp_stop_child(&tuner->generator);
    if (weftp_app_is_recording(tuner->app)) {
        fault_in_schema(tuner, "prefabs are not tuned under --record: it could not be replayed");
    } else if (!weftp_start_child(&tuner->generator, tuner->command)) {
        weftp_file_error(&error, tuner->command[0], "cannot run the generator with this Python");
        fault_in_schema(tuner, error.message);
    }
}

static bool apply_values(weftp_Tuner *tuner, const json_t *answer, weft_Error *error) {
    weft_World *world = weft_app_world(tuner->app);
    json_t *initial = json_object_get(answer, "initial");
    weftp_Tuned tuned = {0};
    if (!weftp_tune_prefabs(world, json_object_get(answer, "prefabs"), &tuned, error) ||
        !weftp_tune_initial(world, tuner->initial, initial, &tuned, error))
        return false;
    json_decref(tuner->initial);
    tuner->initial = json_incref(initial);

    char singletons[64] = "";
    if (tuned.singleton_values)
        snprintf(singletons, sizeof singletons, ", and %zu singleton value%s",
                 tuned.singleton_values, tuned.singleton_values == 1 ? "" : "s");
    weft_error(&tuner->news, "Tuned %zu prefab value%s and %zu live entit%s%s", tuned.values,
               tuned.values == 1 ? "" : "s", tuned.entities, tuned.entities == 1 ? "y" : "ies",
               singletons);
    tuner->news_ends = tuner->now + NEWS_SECONDS;
    return true;
}

/* The values are the last line: Python may have printed a warning first. */
static void apply_schema(weftp_Tuner *tuner) {
    const char *output = tuner->generator.output.size ? tuner->generator.output.data : "";
    const char *line = strstr(output, "\n{\"build\"");
    json_t *answer = json_loads(line ? line : output, 0, NULL);
    weft_Error error;
    if (!answer) {
        fault_in_schema(tuner, *output ? output : "the generator stopped without an answer");
    } else if (!json_equal(json_object_get(answer, "build"),
                           json_object_get(tuner->manifest, "build"))) {
        fault_in_schema(tuner, "the game has been rebuilt since it started: restart it");
    } else if (!apply_values(tuner, answer, &error)) {
        fault_in_schema(tuner, error.message);
    } else {
        tuner->schema_fault.size = 0;
    }
    json_decref(answer);
}

/* Gives how many entries of the catalog use the file. Each kind of entry starts with its file. */
static size_t reload_entries(weft_App *app, Source *source, weft_AssetKind kind, uint32_t catalog) {
    const weft_Names *names = weftp_store(weft_app_world(app), catalog)->names;
    size_t uses = 0;
    for (uint32_t i = 0; names && i < names->count; i++) {
        uint32_t id = names->items[i].id;
        if (strcmp(weftp_catalog_entry(weft_app_world(app), catalog, id), source->asset) != 0)
            continue;
        weft_Error error;
        if (!weft_app_reload(app, kind, id, source->path, &error)) source->fault = error;
        uses++;
    }
    return uses;
}

_Static_assert(offsetof(weft_TextureAsset, file) + offsetof(weft_FontAsset, file) +
                       offsetof(weft_SoundAsset, file) + offsetof(weft_MusicAsset, file) ==
                   0,
               "an asset's entry starts with its file");

static void apply_asset(weftp_Tuner *tuner, weft_Canvas *canvas, Source *source) {
    weft_App *app = tuner->app;
    const weft_World *world = weft_app_world(app);
    tuner->faulty_sources -= source->fault.message[0] != '\0';
    source->fault.message[0] = '\0';
    size_t uses = 0;
    if (source->asset) {
        uses += reload_entries(app, source, WEFT_ASSET_TEXTURE, weft_texture_id(world));
        uses += reload_entries(app, source, WEFT_ASSET_FONT, weft_font_id(world));
        uses += reload_entries(app, source, WEFT_ASSET_SOUND, weft_sound_id(world));
        uses += reload_entries(app, source, WEFT_ASSET_MUSIC, weft_track_id(world));
        if (canvas)
            uses += weftp_canvas_reload_file(canvas, source->asset, source->path, &source->fault);
    }
    if (!uses) weftp_file_error(&source->fault, source->path, "a change to it needs a rebuild");
    if (source->fault.message[0]) {
        tuner->faulty_sources++;
        weft_warn(world, "%s", source->fault.message);
        return;
    }
    weft_error(&tuner->news, "Reloaded %s", source->asset);
    tuner->news_ends = tuner->now + NEWS_SECONDS;
}

/* A file counts as saved once it looks the same in two sweeps, since editors write in pieces. */
static bool was_saved(Source *source) {
    uint64_t before = source->seen;
    source->seen = weftp_file_stamp(source->path);
    if (source->seen != before || source->seen == source->applied) return false;
    source->applied = source->seen;
    return true;
}

void weftp_tuner_update(weftp_Tuner *tuner, weft_Canvas *canvas, double now) {
    tuner->now = now;
    if (weftp_child_ended(&tuner->generator)) apply_schema(tuner);
    if (now < tuner->next_sweep) return;
    bool schema_saved = false;
    for (int i = 0; i < FILES_PER_FRAME && tuner->next_source < tuner->source_count; i++) {
        Source *source = &tuner->sources[tuner->next_source++];
        if (!was_saved(source)) continue;
        schema_saved |= source->is_schema;
        if (!source->is_schema) apply_asset(tuner, canvas, source);
    }
    if (schema_saved) start_generator(tuner);
    if (tuner->next_source < tuner->source_count) return;
    tuner->next_source = 0;
    tuner->next_sweep = now + SECONDS_BETWEEN_SWEEPS;
}

const char *weftp_tuner_fault(const weftp_Tuner *tuner) {
    if (tuner->schema_fault.size) return tuner->schema_fault.data;
    for (size_t i = 0; tuner->faulty_sources && i < tuner->source_count; i++)
        if (tuner->sources[i].fault.message[0]) return tuner->sources[i].fault.message;
    return NULL;
}

const char *weftp_tuner_news(const weftp_Tuner *tuner) {
    return tuner->now < tuner->news_ends ? tuner->news.message : NULL;
}

void weftp_tuner_dismiss(weftp_Tuner *tuner) {
    tuner->schema_fault.size = tuner->faulty_sources = 0;
    for (size_t i = 0; i < tuner->source_count; i++) tuner->sources[i].fault.message[0] = '\0';
}
