#include <stdio.h>

#include <weft/assets.h>
#include <weft/save.h>

#include "base/file.h"
#include "state.h"
#include "tools.h"

/* A player may have typed it, so it must not lead out of the folder, or to the settings. */
static bool check_name(const char *slot, weft_Error *error) {
    if (!*slot || strlen(slot) > WEFTP_LONGEST_SLOT)
        return weft_error(error, "a slot needs a name of 1 to %d bytes", WEFTP_LONGEST_SLOT);
    if (*slot == '.' || strpbrk(slot, "/\\:*?\"<>|") || strcmp(slot, "settings.json") == 0)
        return weft_error(error, "'%s' cannot be the name of a slot", slot);
    return true;
}

static bool find_path(const weft_App *app, const char *slot, char path[WEFT_MAX_PATH],
                      weft_Error *error) {
    return weft_app_user_path(app, slot, path, WEFT_MAX_PATH) ||
           weft_error(error, "there is no folder for saves");
}

static void serve(weft_App *app, char *slot, bool saves) {
    char path[WEFT_MAX_PATH];
    weft_Error *error = &app->slots.error;
    if (!*slot) return;
    bool done = false;
    if (!saves && weftp_app_is_dictated(app))
        weft_error(error, "a replay or a match cannot load a save");
    else if (find_path(app, slot, path, error))
        done = saves ? weft_save(app->world, path, error) : weft_load(app->world, path, error);
    if (done) error->message[0] = '\0';
    *slot = '\0';
}

void weftp_serve_slots(weft_App *app) {
    serve(app, app->slots.to_save, true);
    serve(app, app->slots.to_load, false);
}

static void ask(weft_App *app, char request[WEFTP_LONGEST_SLOT + 1], const char *slot) {
    if (!check_name(slot, &app->slots.error)) return;
    snprintf(request, WEFTP_LONGEST_SLOT + 1, "%s", slot);
    if (!app->drawing) weftp_serve_slots(app);
}

void weft_app_save_slot(weft_App *app, const char *slot) { ask(app, app->slots.to_save, slot); }
void weft_app_load_slot(weft_App *app, const char *slot) { ask(app, app->slots.to_load, slot); }

bool weft_app_has_slot(const weft_App *app, const char *slot) {
    char path[WEFT_MAX_PATH];
    return check_name(slot, NULL) && find_path(app, slot, path, NULL) && weftp_file_stamp(path);
}

const char *weft_app_slot_error(const weft_App *app) { return app->slots.error.message; }
