#include "tuner.h"

#include <stdlib.h>

#include "app/tools.h"
#include "base/child.h"
#include "save/loading.h"
#include "tuning.h"
#include "weft_audio.h"
#include "weft_render.h"

#include "canvas/painter.h"

enum { MOST_COMMAND_WORDS = 8, FILES_PER_FRAME = 64 };
static const double SECONDS_BETWEEN_SWEEPS = 0.05, NEWS_SECONDS = 3;

typedef struct Source {
    const char *path;
    const char *asset;      /* the name that the game knows it by, if it ships as it is */
    bool is_schema;         /* or something else that the generator reads, such as a map */
    uint64_t seen, applied; /* stamps */
    weft_Error fault;
} Source;

struct weftp_Tuner {
    weft_App *app;
    json_t *manifest; /* NULL when it only shows what `weft run` says */
    json_t *files;    /* these two own the strings */
    json_t *compiled; /* a checksum for each asset that the generator compiles */
    const char *command[MOST_COMMAND_WORDS + 1];
    weftp_Child generator;
    weftp_Patches patches;
    weft_Bytes schema_fault;
    weft_Error news;
    double now, next_sweep, news_ends;
    bool has_new_maps;
    uint64_t timeline;      /* in which the levels were last brought up to date */
    bool values_are_behind; /* the schema, as it was last saved, was not applied */
    bool assets_are_behind; /* some file was saved that nothing here can reload */
    size_t next_source, source_count, faulty_sources;
    Source *sources;
};

static json_t *read_manifest(const char *path) {
    weft_Bytes text = {0};
    json_t *manifest =
        weftp_read_file(path, &text, NULL) ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    weft_bytes_free(&text);
    json_object_del(manifest, "outline"); /* only the generator reads it */
    return manifest;
}

/* One that was listed before keeps what is known of it. */
static Source describe_source(const weftp_Tuner *tuner, const json_t *file, const char *path) {
    Source source = {.seen = weftp_file_stamp(path)};
    source.applied = source.seen;
    for (size_t i = 0; i < tuner->source_count; i++)
        if (strcmp(tuner->sources[i].path, path) == 0) source = tuner->sources[i];
    source.path = path;
    source.asset = json_string_value(json_object_get(file, "asset"));
    source.is_schema = json_is_true(json_object_get(file, "schema"));
    return source;
}

/* From the manifest or an answer, since a map may come to use other files. */
static bool list_sources(weftp_Tuner *tuner, const json_t *owner) {
    json_t *files = json_object_get(owner, "files");
    if (json_equal(files, tuner->files)) return true;
    size_t count = json_array_size(files), listed = 0, faulty = 0;
    Source *sources = count ? calloc(count, sizeof *sources) : NULL;
    for (; sources && listed < count; listed++) {
        const json_t *file = json_array_get(files, listed);
        const char *path = json_string_value(json_object_get(file, "path"));
        if (!path) break;
        sources[listed] = describe_source(tuner, file, path);
        faulty += sources[listed].fault.message[0] != '\0';
    }
    if (!sources || listed < count || !sources[0].seen) {
        free(sources);
        return false;
    }
    free(tuner->sources);
    json_decref(tuner->files);
    tuner->files = json_incref(files);
    tuner->sources = sources;
    tuner->source_count = count;
    tuner->faulty_sources = faulty;
    tuner->next_source = 0;
    return true;
}

static bool start_watching(weftp_Tuner *tuner, const char *manifest_path) {
    tuner->manifest = read_manifest(manifest_path);
    tuner->compiled = json_incref(json_object_get(tuner->manifest, "compiled"));
    const json_t *command = json_object_get(tuner->manifest, "command");
    for (size_t i = 0; i < MOST_COMMAND_WORDS; i++)
        tuner->command[i] = json_string_value(json_array_get(command, i));
    return tuner->command[0] && weft_schema(weft_app_world(tuner->app))->tunables &&
           list_sources(tuner, tuner->manifest);
}

weftp_Tuner *weftp_tuner_open(weft_App *app, const char *manifest_path) {
    weftp_Tuner *tuner = calloc(1, sizeof *tuner);
    if (!tuner) return NULL;
    tuner->app = app;
    bool watches = manifest_path && start_watching(tuner, manifest_path);
    if (watches) weftp_app_report_tuned(app, true);
    if (watches || weftp_app_is_supervised(app)) return tuner;
    weftp_tuner_close(tuner);
    return NULL;
}

void weftp_tuner_close(weftp_Tuner *tuner) {
    if (!tuner) return;
    weftp_stop_child(&tuner->generator);
    weftp_undo_patches(&tuner->patches);
    weft_bytes_free(&tuner->generator.output);
    weft_bytes_free(&tuner->schema_fault);
    json_decref(tuner->manifest);
    json_decref(tuner->files);
    json_decref(tuner->compiled);
    free(tuner->sources);
    free(tuner);
}

static void report_progress(const weftp_Tuner *tuner) {
    weftp_app_report_tuned(tuner->app, !tuner->values_are_behind && !tuner->assets_are_behind);
}

/* Under `weft run` a build follows, which either fails with the same words or puts it right. */
static void fault_in_schema(weftp_Tuner *tuner, const char *text) {
    tuner->values_are_behind = true;
    report_progress(tuner);
    if (weftp_app_is_supervised(tuner->app)) return;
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
        fault_in_schema(tuner, "values are not tuned under --record: it could not be replayed");
    } else if (!weftp_start_child(&tuner->generator, tuner->command)) {
        weftp_file_error(&error, tuner->command[0], "cannot run the generator with this Python");
        fault_in_schema(tuner, error.message);
    }
}

static void announce(weftp_Tuner *tuner, const weftp_Tuned *tuned) {
    const struct {
        size_t count;
        const char *one, *many;
    } parts[] = {{tuned->values, "prefab value", "prefab values"},
                 {tuned->defaults, "default", "defaults"},
                 {tuned->entries, "catalog entry", "catalog entries"},
                 {tuned->times, "time", "times"},
                 {tuned->maps, "map", "maps"},
                 {tuned->fonts, "font", "fonts"},
                 {tuned->singleton_values, "singleton value", "singleton values"},
                 {tuned->entities, "live entity", "live entities"}};
    char list[sizeof tuner->news.message] = "";
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        size_t used = strlen(list);
        if (parts[i].count)
            snprintf(list + used, sizeof list - used, "%s%zu %s", used ? ", " : "", parts[i].count,
                     parts[i].count == 1 ? parts[i].one : parts[i].many);
    }
    weft_error(&tuner->news, "%s%s", *list ? "Tuned " : "No value has changed", list);
    tuner->news_ends = tuner->now + NEWS_SECONDS;
}

/* Gives how many entries of the catalog use the file. Each kind of entry starts with its file. */
static size_t reload_entries(weft_App *app, Source *source, weft_AssetKind kind) {
    const weft_World *world = weft_app_world(app);
    uint32_t catalog = weftp_asset_catalog(world, kind);
    const weft_Names *names = weftp_store(world, catalog)->names;
    size_t uses = 0;
    for (uint32_t i = 0; names && i < names->count; i++) {
        uint32_t id = names->items[i].id;
        if (strcmp(weftp_catalog_entry(world, catalog, id), source->asset) != 0) continue;
        weft_Error error;
        if (!weft_app_reload(app, kind, id, source->path, &error)) source->fault = error;
        uses++;
    }
    return uses;
}

static void reload_maps(weftp_Tuner *tuner) {
    weft_World *world = weft_app_world(tuner->app);
    if (weft_schema(world)->tunables->reload_maps) weft_schema(world)->tunables->reload_maps(world);
    tuner->has_new_maps = true;
    tuner->timeline = weft_timeline(world);
}

/* The generator has put them among the assets. Each is a map or a bitmap font. */
static void reload_compiled(weftp_Tuner *tuner, json_t *compiled, weftp_Tuned *tuned) {
    const char *name = NULL;
    json_t *checksum = NULL;
    json_object_foreach (compiled, name, checksum) {
        if (json_equal(checksum, json_object_get(tuner->compiled, name))) continue;
        size_t fonts = reload_entries(tuner->app, &(Source){.asset = name}, WEFT_ASSET_FONT);
        tuned->fonts += fonts;
        tuned->maps += !fonts;
    }
    json_decref(tuner->compiled);
    tuner->compiled = json_incref(compiled);
    if (tuned->maps) reload_maps(tuner);
}

static bool apply_values(weftp_Tuner *tuner, weft_Canvas *canvas, const json_t *answer,
                         weft_Error *error) {
    weft_World *world = weft_app_world(tuner->app);
    weftp_Tuning tuning = {tuner->app,
                           {world, weft_schema(world)->name, error, .is_scene = true},
                           .patches = &tuner->patches};
    const json_t *defaults = json_object_get(answer, "defaults");
    if (!weftp_check_defaults(&tuning, defaults) ||
        !weftp_tune_prefabs(world, json_object_get(answer, "prefabs"), &tuning.tuned, error) ||
        !weftp_tune_initial(&tuning, json_object_get(answer, "initial")) ||
        !weftp_tune_defaults(&tuning, defaults) ||
        !weftp_tune_catalogs(&tuning, json_object_get(answer, "catalogs")) ||
        !weftp_tune_times(&tuning, json_object_get(answer, "times")))
        return false;
    if (canvas && tuning.tuned.entries) weftp_table_free(&canvas->sheets);
    reload_compiled(tuner, json_object_get(answer, "compiled"), &tuning.tuned);
    list_sources(tuner, answer);
    announce(tuner, &tuning.tuned);
    return true;
}

/* The values are the last line: Python may have printed a warning first. */
static void apply_schema(weftp_Tuner *tuner, weft_Canvas *canvas) {
    const char *output = tuner->generator.output.size ? tuner->generator.output.data : "";
    const char *line = strstr(output, "\n{\"build\"");
    json_t *answer = json_loads(line ? line : output, 0, NULL);
    weft_Error error;
    if (!answer) {
        fault_in_schema(tuner, *output ? output : "the generator stopped without an answer");
    } else if (!json_equal(json_object_get(answer, "build"),
                           json_object_get(tuner->manifest, "build"))) {
        fault_in_schema(tuner, "the game has been rebuilt since it started: restart it");
    } else if (!apply_values(tuner, canvas, answer, &error)) {
        fault_in_schema(tuner, error.message);
    } else {
        tuner->schema_fault.size = 0;
        tuner->values_are_behind = false;
        report_progress(tuner);
    }
    json_decref(answer);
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
        for (weft_AssetKind kind = WEFT_ASSET_TEXTURE; kind <= WEFT_ASSET_MUSIC; kind++)
            uses += reload_entries(app, source, kind);
        if (canvas)
            uses += weftp_canvas_reload_file(canvas, source->asset, source->path, &source->fault);
    }
    tuner->assets_are_behind |= !uses;
    report_progress(tuner);
    if (!uses && weftp_app_is_supervised(app)) return;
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
    if (weftp_child_ended(&tuner->generator)) apply_schema(tuner, canvas);
    /* A rewind may have brought back levels of the maps as they were. */
    if (tuner->has_new_maps && tuner->timeline != weft_timeline(weft_app_world(tuner->app)))
        reload_maps(tuner);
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
    const char *build_fault = weftp_app_notice(tuner->app, true);
    if (build_fault) return build_fault;
    if (tuner->schema_fault.size) return tuner->schema_fault.data;
    for (size_t i = 0; tuner->faulty_sources && i < tuner->source_count; i++)
        if (tuner->sources[i].fault.message[0]) return tuner->sources[i].fault.message;
    return NULL;
}

const char *weftp_tuner_news(const weftp_Tuner *tuner) {
    return tuner->now < tuner->news_ends ? tuner->news.message
                                         : weftp_app_notice(tuner->app, false);
}

void weftp_tuner_dismiss(weftp_Tuner *tuner) {
    weftp_app_dismiss_notice(tuner->app);
    tuner->schema_fault.size = tuner->faulty_sources = 0;
    for (size_t i = 0; i < tuner->source_count; i++) tuner->sources[i].fault.message[0] = '\0';
}
