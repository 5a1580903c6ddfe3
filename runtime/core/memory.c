/* Allocation through the world's allocator, buffers, and modules' scratch memory. */
#include "core.h"

typedef struct weftp_Scratch {
    struct weftp_Scratch *next;
    const void *key;
    weft_Release *release;
    void *memory;
} weftp_Scratch;

void *weft_reallocate(const weft_World *world, void *memory, size_t size) {
    weftp_Heap heap = weftp_world_heap(world);
    return weftp_heap_reallocate(&heap, memory, size);
}

void weftp_free(const weft_World *world, void *memory) { weft_reallocate(world, memory, 0); }

void *weftp_allocate_zeroed(const weft_World *world, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) return NULL;
    size_t bytes = count && size ? count * size : 1;
    void *memory = weft_reallocate(world, NULL, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

bool weftp_reserve(const weft_World *world, weftp_Array *array, size_t count, size_t size) {
    weftp_Heap heap = weftp_world_heap(world);
    return weftp_array_reserve(&heap, array, count, size);
}

bool weftp_resize_buffer(weft_World *world, uint32_t id, size_t count) {
    if (weftp_store(world, id)->kind != WEFT_BUFFER) return false;
    const weft_Type *type = weftp_store(world, id)->type;
    weftp_Array *buffer = &world->arrays[id];
    if (!weftp_reserve(world, buffer, count, type->size)) return false;
    for (size_t i = buffer->count; i < count; i++)
        weftp_copy((char *)buffer->items + i * type->size, type->defaults, type->size);
    if (count != buffer->count && !weftp_store(world, id)->unsaved) world->loans++;
    world->array_tracking[id].stamps.written = world->clock;
    buffer->count = count;
    return true;
}

void *weft_find_scratch(const weft_World *world, const void *key) {
    for (weftp_Scratch *scratch = world->host->scratch; scratch; scratch = scratch->next)
        if (scratch->key == key) return scratch->memory;
    return NULL;
}

void *weft_scratch(weft_World *world, const void *key, size_t size, weft_Release *release) {
    void *memory = weft_find_scratch(world, key);
    if (memory) return memory;
    weftp_Scratch *scratch = weft_reallocate(world, NULL, sizeof *scratch);
    memory = scratch ? weftp_allocate_zeroed(world, 1, size) : NULL;
    if (!memory) {
        weftp_free(world, scratch);
        return NULL;
    }
    *scratch = (weftp_Scratch){world->host->scratch, key, release, memory};
    world->host->scratch = scratch;
    return memory;
}

void weftp_release_scratch(weft_World *world) {
    while (world->host->scratch) {
        weftp_Scratch *scratch = world->host->scratch;
        world->host->scratch = scratch->next;
        if (scratch->release) scratch->release(world, scratch->memory);
        weftp_free(world, scratch->memory);
        weftp_free(world, scratch);
    }
}
