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
    const weft_PrefabTree *trees = weft_prefab_trees(world);
    uint32_t count = weft_schema(world)->prefab_names->count;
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

static const json_t *by_name(const json_t *object, const char *module, const char *name) {
    char key[512];
    snprintf(key, sizeof key, "%s.%s", module, name);
    return json_object_get(object, key);
}

static bool read_node(weftp_Loader *loader, const weft_PrefabNode *node, const json_t *json) {
    weftp_Conversion conversion = {.loader = loader};
    bool complete = json_is_object(json) && json_object_size(json) == node->part_count;
    for (uint32_t p = 0; complete && p < node->part_count; p++) {
        const weft_Store *store = weftp_store(loader->world, node->parts[p].component);
        const json_t *value = by_name(json, store->module, store->name);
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
           !weftp_is_tuple(field->type);
}

typedef struct Member {
    const weft_Field *field;
    uint32_t component;
    size_t owner; /* the offset, in the component, of the struct that has the field */
} Member;

static bool same_at(Member member, const void *a, const void *b) {
    weft_Field field = *member.field;
    field.unsaved = false;
    return weft_values_equal(&(weft_Type){.field_count = 1, .fields = &field},
                             (const char *)a + member.owner, (const char *)b + member.owner);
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

typedef void Action(Visit *visit, Member member);

typedef struct Walk {
    Visit *visit;
    Action *action;
    Member member;
} Walk;

static void visit_fields(Visit *visit, const weft_Type *type, Member member, Action *action);

static bool visit_field(void *context, weftp_Spot *spot) {
    const Walk *walk = context;
    Member member = {spot->field, walk->member.component, walk->member.owner};
    spot->length = 0;
    if (is_group(spot->field)) {
        member.owner += spot->offset;
        visit_fields(walk->visit, spot->field->type, member, walk->action);
    } else {
        walk->action(walk->visit, member);
    }
    return true;
}

static void visit_fields(Visit *visit, const weft_Type *type, Member member, Action *action) {
    static const weftp_Visitor whole_fields = {.unsaved_too = true, .begin_field = visit_field};
    weftp_visit(&whole_fields, &(Walk){visit, action, member}, type, NULL, NULL);
}

/* Gives the action's count. */
static size_t visit_node(Visit *visit, const Revision *revision, Action *action) {
    visit->count = 0;
    for (uint32_t p = 0; p < revision->before->part_count; p++) {
        uint32_t id = revision->before->parts[p].component;
        const weft_Type *type = weftp_store(visit->world, id)->type;
        visit->before = revision->before->parts[p].value;
        visit->after = revision->after->parts[p].value;
        visit->live = weft_get(visit->world, visit->entity, id);
        visit_fields(visit, type, (Member){NULL, id, 0}, action);
    }
    return visit->count;
}

static void count_change(Visit *visit, Member member) {
    visit->count += !same_at(member, visit->before, visit->after);
}

static void count_match(Visit *visit, Member member) {
    const void *defaults = weftp_store(visit->world, member.component)->type->defaults;
    bool distinct = !same_at(member, visit->before, defaults);
    bool kept = same_at(member, visit->before, visit->live);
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

static bool rivals_agree(const Visit *visit, Member member) {
    for (size_t r = 0; r < visit->revision_count; r++) {
        if (visit->revisions[r].likeness != visit->best_likeness) continue;
        const weft_PrefabNode *node = visit->revisions[r].after;
        for (uint32_t p = 0; p < node->part_count; p++)
            if (node->parts[p].component == member.component &&
                !same_at(member, node->parts[p].value, visit->after))
                return false;
    }
    return true;
}

static void follow_field(Visit *visit, Member member) {
    if (same_at(member, visit->before, visit->after) ||
        !same_at(member, visit->before, visit->live) || !rivals_agree(visit, member))
        return;
    const weft_Field *field = member.field;
    char *to = weft_mut(visit->world, visit->entity, member.component);
    const char *from = (const char *)visit->after + member.owner;
    if (!to) return;
    to += member.owner;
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
    while (tuned.values && !weft_is_null(visit.entity = weft_next_entity(world, visit.entity)))
        tuned.entities += follow_entity(&visit);
    return tuned;
}

static bool read_trees(weft_World *world, const json_t *json, const weft_PrefabTree *trees,
                       Revision *revisions, size_t *count, weft_Error *error) {
    const weft_Names *names = weft_schema(world)->prefab_names;
    for (uint32_t t = 0; t < names->count; t++) {
        const weft_Named *prefab = &names->items[t];
        const json_t *nodes = by_name(json, prefab->module, prefab->name);
        if (json_array_size(nodes) != trees[t].node_count) nodes = NULL;
        weftp_Loader loader = {world, prefab->name, error, .is_scene = true};
        for (uint32_t n = 0; n < trees[t].node_count; n++) {
            if (!read_node(&loader, &trees[t].nodes[n], json_array_get(nodes, n))) return false;
            revisions[(*count)++] =
                (Revision){&weft_prefab_trees(world)[t].nodes[n], &trees[t].nodes[n], false, 0};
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
    for (uint32_t t = 0; t < weft_schema(world)->prefab_names->count; t++)
        count += weft_prefab_trees(world)[t].node_count;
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
        weft_set_prefab_trees(world, trees);
    }
    free(done ? *kept : arena.block);
    if (done) *kept = arena.block;
    free(revisions);
    return done;
}
