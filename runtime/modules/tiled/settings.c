/* Gives an entity the values that a map has for it. */
#include "core/core.h"
#include "level.h"
#include "values/visit.h"

/* spawn counts from 1. */
static weft_Entity entity_of(const weftp_Filling *filling, uint32_t spawn) {
    if (!spawn) return weft_null_entity();
    if (filling->spawned) return filling->spawned[spawn - 1];
    return weft_map_object(filling->world, filling->level.entity,
                           filling->level.map->spawns[spawn - 1].object_id);
}

static void write_setting(const weftp_Filling *filling, const weftp_MapSetting *setting,
                          char *value) {
    const weftp_LoadedMap *map = filling->level.map;
    const weftp_MapPlace *place = &map->places[setting->target];
    const weft_Field *field = place->field;
    char *to = value + place->offset;
    if (place->is_count) {
        weftp_set_bits(to, sizeof(uint32_t), setting->low);
    } else if (place->chosen) {
        if (weftp_get_bits(to, field->size) != setting->low)
            weftp_select_case(place->chosen, to - field->offset, setting->low);
    } else if (place->flag) {
        uint64_t others = weftp_get_bits(to, field->size) & ~place->flag;
        weftp_set_bits(to, field->size, setting->low ? others | place->flag : others);
    } else if (field->kind == WEFT_STRING) {
        memset(to, 0, field->size);
        memcpy(to, map->texts + setting->low, strlen(map->texts + setting->low));
    } else if (field->kind == WEFT_ENTITY) {
        weft_Entity other = entity_of(filling, setting->low);
        memcpy(to, &other, sizeof other);
    } else {
        weftp_set_bits(to, field->size, weftp_setting_bits(setting));
    }
}

/* Each component is made in a draft and then set, which keeps the lookups of a key exact. */
bool weftp_apply_settings(const weftp_Filling *filling, weft_Entity entity,
                          weftp_MapSpan settings) {
    weft_World *world = filling->world;
    const weftp_LoadedMap *map = filling->level.map;
    const weftp_MapSetting *setting = map->settings + settings.first;
    const weftp_MapSetting *end = setting + settings.count;
    while (setting < end) {
        uint32_t id = map->places[setting->target].component;
        char *draft = weftp_draft(world, entity, id);
        if (!draft) return false;
        for (; setting < end && map->places[setting->target].component == id; setting++) {
            const weftp_MapPlace *place = &map->places[setting->target];
            if (place->in_case)
                weftp_select_map_cases(weftp_store(world, id)->type,
                                       map->texts + map->targets[setting->target].path, draft);
            if (place->field) write_setting(filling, setting, draft);
        }
        if (!weft_set(world, entity, id, draft)) return false;
    }
    return true;
}
