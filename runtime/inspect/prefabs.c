/* New values for a world's prefabs, and for the entities that still have the old ones.
 *
 * An entity does not record its prefab. It is taken to come from the one that it resembles most,
 * and where several tie, it changes only in what they agree on. */
#include <stdlib.h>

#include "save/loading.h"
#include "tuner.h"

typedef struct Revision {
    const weft_PrefabNode *before, *after;
    bool changed;
    size_t likeness; /* to the entity at hand */
} Revision;

/* One block holds the trees and all that they point to. Without a block, this only measures. */
typedef struct Arena {
    char *block;
    size_t used;
} Arena;

static void *copy_into(Arena *arena, const void *data, size_t size) {
    char *copy = arena->block && size ? memcpy(arena->block + arena->used, data, size) : NULL;
    arena->used += (size + 15) / 16 * 16;
    return copy;
}

static weft_PrefabTree *copy_trees(const weft_World *world, Arena *arena) {
    const weft_PrefabTree *trees = world->host->prefabs;
    uint32_t count = world->schema->prefab_names->count;
    weft_PrefabTree *copies = copy_into(arena, trees, count * sizeof *trees);
    for (uint32_t t = 0; t < count; t++) {
        weft_PrefabNode *nodes =
            copy_into(arena, trees[t].nodes, trees[t].node_count * sizeof *nodes);
        if (copies) copies[t].nodes = nodes;
        for (uint32_t n = 0; n < trees[t].node_count; n++) {
            const weft_PrefabNode *node = &trees[t].nodes[n];
            weft_PrefabPart *parts =
                copy_into(arena, node->parts, node->part_count * sizeof *parts);
            if (nodes) nodes[n].parts = parts;
            for (uint32_t p = 0; p < node->part_count; p++) {
                size_t size = weftp_store(world, node->parts[p].component)->type->size;
                const void *value = copy_into(arena, node->parts[p].value, size);
                if (parts) parts[p].value = value;
            }
        }
    }
    return copies;
}

static const json_t *member(const json_t *object, const char *module, const char *name) {
    char key[512];
    snprintf(key, sizeof key, "%s.%s", module, name);
    return json_object_get(object, key);
}

static bool read_node(weftp_Loader *loader, const weft_PrefabNode *node, const json_t *json) {
    weftp_Conversion conversion = {.loader = loader};
    bool complete = json_is_object(json) && json_object_size(json) == node->part_count;
    for (uint32_t p = 0; complete && p < node->part_count; p++) {
        const weft_Store *store = weftp_store(loader->world, node->parts[p].component);
        const json_t *value = member(json, store->module, store->name);
        complete = value != NULL;
        if (value)
            weftp_convert(&conversion, store->type, value, (void *)node->parts[p].value,
                          &(weftp_Path){NULL, store->name, 0});
    }
    if (!complete) weftp_load_fail(loader, NULL, "this prefab has changed, which needs a rebuild");
    return !loader->failed;
}

/* A vec2 or a color is one value, and so is an array or a list. */
static bool is_group(const weft_Field *field) {
    return field->kind == WEFT_STRUCT && field->shape == WEFT_SINGLE &&
           field->type != &weft_vec2_type && field->type != &weft_color_type;
}

typedef struct Spot {
    const weft_Field *field;
    uint32_t component;
    size_t owner; /* the offset, in the component, of the struct that has the field */
} Spot;

static bool same_at(Spot spot, const void *a, const void *b) {
    weft_Field field = *spot.field;
    field.unsaved = false;
    return weft_values_equal(&(weft_Type){.field_count = 1, .fields = &field},
                             (const char *)a + spot.owner, (const char *)b + spot.owner);
}

typedef struct Visit {
    weft_World *world;
    Revision *revisions;
    size_t revision_count;
    weft_Entity entity;
    const void *before, *after, *live; /* of the component at hand */
    size_t best_likeness;
    size_t count;
    bool distinct, recognised; /* the prefab departs from a default; the entity does so too */
} Visit;

typedef void Visitor(Visit *visit, Spot spot);

static void visit_fields(Visit *visit, const weft_Type *type, Spot spot, Visitor *visitor) {
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = spot.field = &type->fields[f];
        if (is_group(field))
            visit_fields(visit, field->type,
                         (Spot){NULL, spot.component, spot.owner + field->offset}, visitor);
        else
            visitor(visit, spot);
    }
}

/* Gives the visitor's count. */
static size_t visit_node(Visit *visit, const Revision *revision, Visitor *visitor) {
    visit->count = 0;
    for (uint32_t p = 0; p < revision->before->part_count; p++) {
        uint32_t id = revision->before->parts[p].component;
        const weft_Type *type = weftp_store(visit->world, id)->type;
        visit->before = revision->before->parts[p].value;
        visit->after = revision->after->parts[p].value;
        visit->live = weftp_find(visit->world, visit->entity, id, type->size, WEFTP_USE_READ);
        visit_fields(visit, type, (Spot){NULL, id, 0}, visitor);
    }
    return visit->count;
}

static void count_change(Visit *visit, Spot spot) {
    visit->count += !same_at(spot, visit->before, visit->after);
}

static void count_match(Visit *visit, Spot spot) {
    const void *defaults = weftp_store(visit->world, spot.component)->type->defaults;
    bool distinct = !same_at(spot, visit->before, defaults);
    bool kept = same_at(spot, visit->before, visit->live);
    visit->count += kept;
    visit->distinct |= distinct;
    visit->recognised |= distinct && kept;
}

static bool has_parts(const Visit *visit, const weft_PrefabNode *node) {
    for (uint32_t p = 0; p < node->part_count; p++)
        if (!weft_has(visit->world, visit->entity, node->parts[p].component)) return false;
    return true;
}

/* 0 when the entity cannot be from that prefab. */
static size_t likeness(Visit *visit, const Revision *revision) {
    if (!has_parts(visit, revision->before)) return 0;
    visit->distinct = visit->recognised = false;
    size_t matches = visit_node(visit, revision, count_match);
    return visit->distinct && !visit->recognised ? 0 : matches + revision->before->part_count;
}

static bool rivals_agree(const Visit *visit, Spot spot) {
    for (size_t r = 0; r < visit->revision_count; r++) {
        if (visit->revisions[r].likeness != visit->best_likeness) continue;
        const weft_PrefabNode *node = visit->revisions[r].after;
        for (uint32_t p = 0; p < node->part_count; p++)
            if (node->parts[p].component == spot.component &&
                !same_at(spot, node->parts[p].value, visit->after))
                return false;
    }
    return true;
}

static void follow_field(Visit *visit, Spot spot) {
    if (same_at(spot, visit->before, visit->after) || !same_at(spot, visit->before, visit->live) ||
        !rivals_agree(visit, spot))
        return;
    const weft_Field *field = spot.field;
    size_t size = weftp_store(visit->world, spot.component)->type->size;
    char *to = (char *)weftp_find_mutable(visit->world, visit->entity, spot.component, size);
    const char *from = (const char *)visit->after + spot.owner;
    if (!to) return;
    to += spot.owner;
    memcpy(to + field->offset, from + field->offset, (size_t)field->size * field->capacity);
    if (field->shape == WEFT_LIST)
        memcpy(to + field->count_offset, from + field->count_offset, sizeof(uint32_t));
    visit->count++;
}

static bool follow_entity(Visit *visit) {
    Revision *first = visit->revisions, *end = first + visit->revision_count;
    bool concerned = false;
    for (const Revision *each = first; each < end && !concerned; each++)
        concerned = each->changed && has_parts(visit, each->before);
    if (!concerned) return false;
    visit->best_likeness = 1;
    for (Revision *each = first; each < end; each++) {
        each->likeness = likeness(visit, each);
        if (each->likeness > visit->best_likeness) visit->best_likeness = each->likeness;
    }
    size_t changes = 0;
    for (const Revision *each = first; each < end; each++)
        if (each->changed && each->likeness == visit->best_likeness)
            changes += visit_node(visit, each, follow_field);
    return changes > 0;
}

static weftp_Tuned follow(weft_World *world, Revision *revisions, size_t count) {
    Visit visit = {.world = world, .revisions = revisions, .revision_count = count};
    weftp_Tuned tuned = {0, 0};
    for (Revision *each = revisions; each < revisions + count; each++) {
        size_t changes = visit_node(&visit, each, count_change);
        each->changed = changes > 0;
        tuned.values += changes;
    }
    for (uint32_t index = 0; tuned.values && index < world->record_count; index++) {
        visit.entity = (weft_Entity){index, world->records[index].generation};
        tuned.entities += weft_alive(world, visit.entity) && follow_entity(&visit);
    }
    return tuned;
}

static bool read_trees(weft_World *world, const json_t *json, const weft_PrefabTree *trees,
                       Revision *revisions, size_t *count, weft_Error *error) {
    const weft_Names *names = world->schema->prefab_names;
    for (uint32_t t = 0; t < names->count; t++) {
        const weft_Named *prefab = &names->items[t];
        const json_t *nodes = member(json, prefab->module, prefab->name);
        if (json_array_size(nodes) != trees[t].node_count) nodes = NULL;
        weftp_Loader loader = {world, prefab->name, error, .is_scene = true};
        for (uint32_t n = 0; n < trees[t].node_count; n++) {
            if (!read_node(&loader, &trees[t].nodes[n], json_array_get(nodes, n))) return false;
            revisions[(*count)++] =
                (Revision){&world->host->prefabs[t].nodes[n], &trees[t].nodes[n], false, 0};
        }
    }
    return true;
}

static const char block_key = 0;

static void release_block(weft_World *world, void *block) {
    (void)world;
    free(*(void **)block);
}

bool weftp_tune_prefabs(weft_World *world, const json_t *prefabs, weftp_Tuned *tuned,
                        weft_Error *error) {
    Arena measure = {NULL, 0};
    copy_trees(world, &measure);
    size_t count = 0;
    for (uint32_t t = 0; t < world->schema->prefab_names->count; t++)
        count += world->host->prefabs[t].node_count;
    void **kept = weft_scratch(world, &block_key, sizeof *kept, release_block);
    Arena arena = {malloc(measure.used + 1), 0};
    Revision *revisions = calloc(count + 1, sizeof *revisions);
    bool done = kept && arena.block && revisions;
    if (!done) weft_error(error, "out of memory for the prefabs");

    const weft_PrefabTree *trees = done ? copy_trees(world, &arena) : NULL;
    size_t read = 0;
    done = done && (!trees || read_trees(world, prefabs, trees, revisions, &read, error));
    if (done) {
        *tuned = follow(world, revisions, read);
        world->host->prefabs = trees;
        world->open_pages_version++; /* the nurseries point at the old values */
    }
    free(done ? *kept : arena.block);
    if (done) *kept = arena.block;
    free(revisions);
    return done;
}
