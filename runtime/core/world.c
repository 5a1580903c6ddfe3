/* Creating and destroying a world. */
#include "base/token.h"
#include "core.h"

static bool cpu_has_avx2(void) {
#if WEFT_HAS_AVX2
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

static bool create_stores(weft_World *world) {
    const weft_Schema *schema = world->schema;
    world->columns = weftp_allocate_zeroed(world, schema->store_count, sizeof(weftp_Column **));
    world->supplies = weftp_allocate_zeroed(world, schema->store_count, sizeof(weftp_Supply));
    world->arrays = weftp_allocate_zeroed(world, schema->store_count, sizeof(weftp_Array));
    world->array_tracking =
        weftp_allocate_zeroed(world, schema->store_count, sizeof(weftp_Tracking));
    if (world->arrays) world->outbox = weftp_make_outbox(world, world->arrays);
    if (!world->columns || !world->supplies || !world->arrays || !world->array_tracking)
        return false;
    for (uint32_t id = 0; id < schema->store_count; id++) {
        const weft_Store *store = &schema->stores[id];
        if (store->kind != WEFT_SINGLETON) continue;
        if (!weftp_reserve(world, &world->arrays[id], 1, store->type->size)) return false;
        memcpy(world->arrays[id].items, store->initial ? store->initial : store->type->defaults,
               store->type->size);
        world->arrays[id].count = 1;
    }
    return true;
}

weft_World *weft_world_create(const weft_Schema *schema, const weft_WorldDesc *desc) {
    weft_WorldDesc settled = desc ? *desc : (weft_WorldDesc){0};
    if (!settled.allocator) settled.allocator = weftp_default_allocator;
    if (settled.threads <= 0) settled.threads = weftp_core_count();
    if (settled.threads > WEFTP_MAX_THREADS) settled.threads = WEFTP_MAX_THREADS;

    struct {
        weft_World world;
        weftp_Host host;
    } *both = settled.allocator(settled.user, NULL, sizeof *both);
    if (!both) return NULL;
    weft_World *world = &both->world;
    both->host = (weftp_Host){.desc = settled,
                              .prefabs = schema->prefabs,
                              .first_dying = WEFTP_NONE,
                              .confirmed_steps = UINT64_MAX};
    for (uint32_t i = 0; i < schema->system_count; i++)
        both->host.uneven |= schema->systems[i].every || schema->systems[i].grain;
    *world = (weft_World){.first_free = WEFTP_NONE,
                          .clock = WEFTP_FIRST_EPOCH,
                          .loans_began = WEFTP_FIRST_EPOCH,
                          .open_pages_version = 1,
                          .seed = settled.seed,
                          .avx2 = cpu_has_avx2(),
                          .schema = schema,
                          .host = &both->host};
    /* On a collision the later module keeps the bucket, so the root always has one. */
    for (uint32_t i = 0; i < schema->module_count; i++) {
        weft_Module module = schema->modules[i];
        world->modules[module.key % WEFTP_MODULE_BUCKETS] =
            (weftp_ModuleIds){module.key, module.first_id};
    }

    world->events_seen = weftp_allocate_zeroed(world, schema->system_count, sizeof(size_t));
    world->host->activities =
        weftp_allocate_zeroed(world, schema->system_count, sizeof(weftp_Activity));
    if (!world->events_seen || !world->host->activities || !create_stores(world)) {
        weft_world_destroy(world);
        return NULL;
    }
    return world;
}

static void free_host(weft_World *world) {
    weftp_Host *host = world->host;
    for (uint32_t i = 0; host->activities && i < world->schema->system_count; i++) {
        weftp_free(world, host->activities[i].plan.items);
        weftp_free(world, host->activities[i].partials.items);
    }
    for (int worker = 0; host->system_scratch && worker < host->desc.threads; worker++)
        weftp_free(world, host->system_scratch[worker].items);
    weftp_free_shares(world);
    if (world->schema->local) world->schema->local->release(world);
    weftp_free(world, host->activities);
    weftp_free(world, host->system_scratch);
    weftp_free(world, host->spawned.items);
    weftp_free(world, host->draft.items);
    weftp_free(world, host->outgrown_queue);
}

void weft_world_destroy(weft_World *world) {
    if (!world) return;
    weftp_release_scratch(world);
    weftp_Heap heap = weftp_world_heap(world);
    weftp_pool_destroy(&heap, world->host->pool);
    free_host(world);
    weftp_free_storage(world);
    weftp_free_outbox(world, &world->outbox); /* its queues are the world's arrays */
    weftp_free(world, world->events_seen);
    weftp_free(world, world->array_tracking);
    weftp_release_token(world->token);
    weftp_free(world, world);
}

void weftp_swap_state(weft_World *world, weft_World *source) {
    assert(world->schema == source->schema && !world->host->stepping);
    weft_World old = *world;
    *world = *source;
    *source = old;
    source->host = world->host;
    world->host = old.host;
    source->outbox.world = source;
    world->outbox.world = world;
    world->host->timeline++;
    world->lineage = old.lineage + 1;
    if (world->clock < old.clock) world->clock = old.clock;
    for (uint32_t i = 0; i < world->schema->system_count; i++)
        world->host->activities[i].watched = 0;
    weftp_end_loans(world);
}

const weft_World *weftp_owner(const weft_World *world) {
    return world->host->owner ? world->host->owner : world;
}

static const weft_Module *find_module(const weft_Schema *schema, uint32_t key) {
    for (uint32_t i = 0; i < schema->module_count; i++)
        if (schema->modules[i].key == key) return &schema->modules[i];
    return NULL;
}

uint32_t weftp_find_id(const weft_World *world, uint32_t module, uint32_t local) {
    const weft_Module *found = find_module(world->schema, module);
    return found ? found->first_id + local : WEFT_NOTHING;
}

const void *weftp_services(const weft_World *world, uint32_t module) {
    const weft_Module *found = find_module(world->schema, module);
    return found ? found->services : NULL;
}

const weft_Schema *weft_schema(const weft_World *world) { return world->schema; }
uint64_t weft_step_count(const weft_World *world) { return world->steps; }
uint64_t weft_seed(const weft_World *world) { return world->seed; }
uint64_t weft_timeline(const weft_World *world) { return world->host->timeline; }
void *weft_user(const weft_World *world) { return world->host->desc.user; }
size_t weft_entity_count(const weft_World *world) { return world->entity_count; }

bool weft_alive(const weft_World *world, weft_Entity entity) {
    uint32_t slot = 0;
    return weftp_locate(world, entity, &slot);
}
