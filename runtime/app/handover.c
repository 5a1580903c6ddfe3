#include "handover.h"

#include <stdlib.h>

#include "save/carry.h"
#include "state.h"

struct weftp_Handover {
    weft_Bytes bytes;
    size_t save_start;
    json_t *json;
};

static void write_state(weftp_Writer *writer, const weft_App *app) {
    const weftp_WindowPlace *place = &app->window_place;
    weftp_print(writer, "{\"schema\": \"%s\",\n", weft_schema(app->world)->name);
    weftp_print(writer, "\"window\": [%d, %d, %d, %d, %d], \"fullscreen\": %d,\n", place->x,
                place->y, place->width, place->height, place->maximized, app->fullscreen);
    weftp_print(writer,
                "\"paused\": %d, \"speed_millionths\": %ld, \"steps_run\": ", app->pacer.paused,
                (long)(app->pacer.time_scale * 1e6 + 0.5));
    weftp_json_u64(writer, app->steps_run);
    weftp_put_text(writer, ",\n\"given\": ");
    weftp_write_given(writer, app->world);
    weftp_put_text(writer, ",\n\"unsaved\": ");
    weftp_write_unsaved(writer, app->world);
    weftp_put_name(writer, "}");
}

bool weftp_write_handover(const weft_App *app, const char *path, weft_Error *error) {
    weft_Bytes bytes = {0}, save = {0};
    weftp_Writer writer = {.bytes = &bytes};
    bool done = weft_save_memory(app->world, WEFT_BINARY, &save, error);
    if (done) {
        write_state(&writer, app);
        weftp_put(&writer, save.data, save.size);
        done = writer.failed ? weft_error(error, "out of memory")
                             : weftp_replace_file(path, &bytes, error);
    }
    weft_bytes_free(&save);
    weft_bytes_free(&bytes);
    return done;
}

weftp_Handover *weftp_read_handover(const char *path, weft_Error *error) {
    weftp_Handover *handover = calloc(1, sizeof *handover);
    weft_error(error, "out of memory");
    if (handover && weftp_read_file(path, &handover->bytes, error)) {
        const char *start = handover->bytes.data, *end = memchr(start, 0, handover->bytes.size);
        json_error_t cause = {.text = "it is cut short"};
        handover->save_start = end ? (size_t)(end - start) + 1 : 0;
        handover->json = end ? json_loads(start, 0, &cause) : NULL;
        if (handover->json) return handover;
        weftp_file_error(error, path, "%s", cause.text);
    }
    weftp_free_handover(handover);
    return NULL;
}

void weftp_free_handover(weftp_Handover *handover) {
    if (!handover) return;
    json_decref(handover->json);
    weft_bytes_free(&handover->bytes);
    free(handover);
}

const char *weftp_handover_schema(const weftp_Handover *handover) {
    const char *name = json_string_value(json_object_get(handover->json, "schema"));
    return name ? name : "";
}

static json_int_t number(const weftp_Handover *handover, const char *key) {
    return json_integer_value(json_object_get(handover->json, key));
}

void weftp_take_over_window(weft_App *app, const weftp_Handover *handover) {
    weftp_WindowPlace *place = &app->window_place;
    int maximized = 0;
    json_unpack(json_object_get(handover->json, "window"), "[iiiii]", &place->x, &place->y,
                &place->width, &place->height, &maximized);
    place->maximized = maximized != 0;
    app->fullscreen = number(handover, "fullscreen") != 0;
}

bool weftp_take_over_world(weft_App *app, const weftp_Handover *handover, weft_Error *error) {
    if (!weftp_load_bytes(app->world, handover->bytes.data + handover->save_start,
                          handover->bytes.size - handover->save_start, "the running world", error))
        return false;
    if (!weftp_read_unsaved(app->world, json_object_get(handover->json, "unsaved")) ||
        !weftp_follow_given(app->world, json_object_get(handover->json, "given")))
        return weft_error(error, "out of memory for the running world");
    weftp_json_to_u64(json_object_get(handover->json, "steps_run"), &app->steps_run);
    weft_app_set_paused(app, number(handover, "paused") != 0);
    weft_app_set_time_scale(app, (double)number(handover, "speed_millionths") / 1e6);
    return true;
}
