/* The names, classes and properties that the editor gave things. As in cells.c, any system may
 * read them without declaring it. */
#ifndef NDEBUG
#define NDEBUG
#endif

#include <math.h>
#include <stdlib.h>

#include "level.h"

static const weft_Properties NOTHING = {.name = "", .class_name = ""};

static weft_Properties publish(const weftp_LoadedMap *map, weftp_MapAbout about) {
    return (weft_Properties){.found = true,
                             .name = map->texts + about.name,
                             .class_name = map->texts + about.class_name,
                             .count = about.properties.count,
                             .list = map->properties + about.properties.first,
                             .texts = map->texts};
}

weft_Properties weft_properties_of_object(const weft_World *world, weft_Entity object) {
    const weft_MapObject *origin = weft_MapObject_get(world, object);
    const weftp_LoadedMap *map = origin ? weftp_load_map(world, origin->map) : NULL;
    const weftp_MapSpawn *spawn = map ? weftp_object_with_id(map, origin->id) : NULL;
    return spawn ? publish(map, spawn->about) : NOTHING;
}

weft_Properties weft_properties_of_tile(const weft_World *world, weft_Entity map, uint32_t tile) {
    weftp_Level level;
    weftp_TileFacts facts;
    if (!weftp_find_level(world, map, &level) || !weftp_find_tile(level.map, tile, &facts))
        return NOTHING;
    weftp_MapAbout about = facts.described ? facts.described->about : (weftp_MapAbout){0};
    about.name = facts.tileset->about.name;
    return publish(level.map, about);
}

weft_Properties weft_properties_of_layer(const weft_World *world, weft_Entity map,
                                         const char *layer) {
    weftp_Level level;
    if (!weftp_find_level(world, map, &level)) return NOTHING;
    const weftp_MapLayer *found = weftp_layer_named(level.map, layer);
    return found ? publish(level.map, found->about) : NOTHING;
}

weft_Properties weft_properties_of_map(const weft_World *world, weft_Entity map) {
    weftp_Level level;
    if (!weftp_find_level(world, map, &level)) return NOTHING;
    return publish(level.map, level.map->header->about);
}

const char *weft_property_name(weft_Properties of, uint32_t index) {
    return index < of.count ? of.texts + ((const weftp_MapProperty *)of.list)[index].name : NULL;
}

static const weftp_MapProperty *find(weft_Properties of, const char *name) {
    const weftp_MapProperty *list = of.list;
    for (uint32_t i = 0; name && i < of.count; i++)
        if (strcmp(of.texts + list[i].name, name) == 0) return &list[i];
    return NULL;
}

const char *weft_property_text(weft_Properties of, const char *name, const char *otherwise) {
    const weftp_MapProperty *property = find(of, name);
    return property ? of.texts + property->text : otherwise;
}

double weft_property_number(weft_Properties of, const char *name, double otherwise) {
    const weftp_MapProperty *property = find(of, name);
    if (!property) return otherwise;
    double number;
    memcpy(&number, &(uint64_t){(uint64_t)property->high << 32 | property->low}, sizeof number);
    return isnan(number) ? otherwise : number;
}

bool weft_property_bool(weft_Properties of, const char *name, bool otherwise) {
    return weft_property_number(of, name, otherwise) != 0;
}

/* Tiled puts alpha first, and leaves it out of some. */
weft_Color weft_property_color(weft_Properties of, const char *name, weft_Color otherwise) {
    const char *text = weft_property_text(of, name, "");
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits]) return otherwise;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    return (weft_Color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                        digits == 8 ? (uint8_t)(bits >> 24) : 255};
}
