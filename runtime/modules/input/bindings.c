/* Which controls drive which action, and the file that keeps a player's choice. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "base/file.h"
#include "controls.h"

enum { LONGEST_LINE = 1024 };

static void add_bindings(weftp_BindingList *list, const weft_Control *controls, uint32_t count,
                         bool pads_only) {
    for (uint32_t i = 0; i < count; i++)
        if (controls[i] && (!pads_only || weftp_is_pad_control(controls[i])))
            list->controls[list->count++] = (uint8_t)controls[i];
}

void weft_controls_reset(weft_Controls *controls) {
    for (size_t i = 0; i < controls->action_count; i++) {
        const weft_ActionBinding *declared = &controls->declared[i];
        weftp_LiveAction *actions = &controls->actions[i * WEFT_MAX_PLAYERS];
        for (int player = 0; player < WEFT_MAX_PLAYERS; player++) {
            actions[player].bindings.count = 0;
            add_bindings(&actions[player].bindings, declared->controls.items,
                         declared->controls.count, player > 0);
        }
        add_bindings(&actions[1].bindings, declared->player2.items, declared->player2.count, false);
        add_bindings(&actions[2].bindings, declared->player3.items, declared->player3.count, false);
        add_bindings(&actions[3].bindings, declared->player4.items, declared->player4.count, false);
    }
    weftp_refresh_actions(controls, false);
}

static weftp_BindingList *bindings_of(const weft_Controls *controls, int player, uint32_t action) {
    int index = weft_names_index(controls->action_names, action);
    if (index < 0 || player < 0 || player >= WEFT_MAX_PLAYERS) return NULL;
    return &controls->actions[index * WEFT_MAX_PLAYERS + player].bindings;
}

bool weft_controls_bind(weft_Controls *controls, int player, uint32_t action, const uint32_t *list,
                        size_t count) {
    weftp_BindingList *bindings = bindings_of(controls, player, action), chosen = {0};
    if (!bindings || count > WEFT_MAX_BINDINGS) return false;
    for (size_t i = 0; i < count; i++) {
        if (!list[i] || list[i] >= WEFTP_CONTROL_COUNT) return false;
        chosen.controls[chosen.count++] = (uint8_t)list[i];
    }
    *bindings = chosen;
    weftp_refresh_actions(controls, false);
    return true;
}

uint32_t weft_controls_binding(const weft_Controls *controls, int player, uint32_t action,
                               size_t index) {
    const weftp_BindingList *bindings = bindings_of(controls, player, action);
    return bindings && index < bindings->count ? bindings->controls[index] : 0;
}

const char *weft_control_name(const weft_Controls *controls, uint32_t control) {
    int index = weft_names_index(controls->control_names, control);
    return index < 0 ? NULL : controls->control_names->items[index].name;
}

static void put_word(weftp_Writer *writer, const char *before, const char *word) {
    weftp_put(writer, before, strlen(before));
    weftp_put(writer, word, strlen(word));
}

bool weft_controls_save(const weft_Controls *controls, const char *path, weft_Error *error) {
    weft_Bytes text = {0};
    weftp_Writer writer = {.bytes = &text};
    put_word(&writer, "#", " player action controls...\n");
    for (size_t i = 0; i < controls->action_count * WEFT_MAX_PLAYERS; i++) {
        const weftp_BindingList *bindings = &controls->actions[i].bindings;
        const char player[] = {(char)('1' + i % WEFT_MAX_PLAYERS), ' ', '\0'};
        put_word(&writer, player, controls->action_names->items[i / WEFT_MAX_PLAYERS].name);
        for (int b = 0; b < bindings->count; b++)
            put_word(&writer, " ", weft_control_name(controls, bindings->controls[b]));
        weftp_put(&writer, "\n", 1);
    }
    bool ok = writer.failed ? weftp_file_error(error, path, "out of memory")
                            : weftp_replace_file(path, &text, error);
    weft_bytes_free(&text);
    return ok;
}

/* Ends the word in place; NULL at the end of the line or at a comment. */
static char *next_word(char **cursor) {
    char *word = *cursor + strspn(*cursor, " \t\r\n");
    if (!*word || *word == '#') return NULL;
    *cursor = word + strcspn(word, " \t\r\n");
    if (**cursor) *(*cursor)++ = '\0';
    return word;
}

static int find_name(const weft_Names *names, const char *name) {
    for (uint32_t i = 0; names && i < names->count; i++)
        if (strcmp(names->items[i].name, name) == 0) return (int)i;
    return -1;
}

static bool read_line(const weft_Controls *controls, char *line, weftp_LiveAction *actions,
                      weft_Error *error) {
    const char *player = next_word(&line);
    if (!player) return true;
    const char *name = next_word(&line);
    if (player[0] < '1' || player[0] > '0' + WEFT_MAX_PLAYERS || player[1] || !name)
        return weft_error(error, "expected a player from 1 to %d and an action", WEFT_MAX_PLAYERS);
    weftp_BindingList chosen = {0};
    for (const char *word = next_word(&line); word; word = next_word(&line)) {
        int control = find_name(controls->control_names, word);
        if (control <= 0) return weft_error(error, "unknown control '%s'", word);
        if (chosen.count == WEFT_MAX_BINDINGS)
            return weft_error(error, "more than %d controls", WEFT_MAX_BINDINGS);
        chosen.controls[chosen.count++] = (uint8_t)control;
    }
    /* The file may be older than the game, which has since dropped an action. */
    int action = find_name(controls->action_names, name);
    if (action >= 0) actions[action * WEFT_MAX_PLAYERS + player[0] - '1'].bindings = chosen;
    return true;
}

static bool read_lines(const weft_Controls *controls, FILE *file, const char *path,
                       weftp_LiveAction *actions, weft_Error *error) {
    char line[LONGEST_LINE];
    weft_Error cause = {"the line is too long, or is not UTF-8 text"};
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        bool marked = number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0;
        bool whole = strchr(line, '\n') || feof(file);
        if (!whole || !read_line(controls, line + (marked ? 3 : 0), actions, &cause))
            return weft_error(error, "%s:%d: %s", path, number, cause.message);
    }
    return !ferror(file) || weft_error(error, "%s: %s", path, strerror(errno));
}

bool weft_controls_load(weft_Controls *controls, const char *path, weft_Error *error) {
    FILE *file = weftp_open_file(path, "rb");
    if (!file) return weft_error(error, "%s: %s", path, strerror(errno));
    size_t size = controls->action_count * WEFT_MAX_PLAYERS * sizeof(weftp_LiveAction);
    weftp_LiveAction *draft = malloc(size + 1);
    bool ok = draft
                  ? read_lines(controls, file, path, memcpy(draft, controls->actions, size), error)
                  : weft_error(error, "%s: out of memory", path);
    if (ok && draft) memcpy(controls->actions, draft, size);
    weftp_refresh_actions(controls, false);
    free(draft);
    fclose(file);
    return ok;
}
