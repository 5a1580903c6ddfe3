// Snapshots beside memcpy, and saves beside EnTT's. docs/benchmarks.md has the method.
#include "../../support/touch.h"
#include "race.hpp"
#include "saves.hpp"

#if HAVE_ENTT
#include <entt/entt.hpp>
#endif

namespace {

void populate(weft_World *world, size_t count, bool units) {
    for (size_t i = 0; i < count; i++)
        Position_set(world, units ? Unit_spawn(world) : Dot_spawn(world), position_of(i));
    weft_step(world, 1);
}

uint64_t sum_of_positions(const weft_World *world) {
    uint64_t sum = 0;
    uint32_t id = Position_id(world);
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);)
        sum += fingerprint(
            *static_cast<Position *>(weftp_value_at(world, cursor.slot, id, sizeof(Position))));
    return sum;
}

#if HAVE_ENTT
// The cheapest archive that EnTT allows: raw bytes, with no checks, into memory that is kept.
struct Archive {
    std::vector<char> bytes;
    size_t at = 0;
};

template <typename... T> void entt_save(const entt::registry &registry, Archive &archive) {
    archive.at = 0;
    auto put = [&](const auto &value) {
        if (archive.at + sizeof value > archive.bytes.size())
            archive.bytes.resize(archive.at * 2 + 64);
        memcpy(archive.bytes.data() + archive.at, &value, sizeof value);
        archive.at += sizeof value;
    };
    entt::snapshot snapshot{registry};
    (snapshot.get<entt::entity>(put), ..., snapshot.get<T>(put));
}

template <typename... T> void entt_load(entt::registry &registry, Archive &archive) {
    archive.at = 0;
    auto take = [&](auto &value) {
        memcpy(&value, archive.bytes.data() + archive.at, sizeof value);
        archive.at += sizeof value;
    };
    registry = {};
    entt::snapshot_loader loader{registry};
    (loader.get<entt::entity>(take), ..., loader.get<T>(take));
}
#endif

void row(const char *work, size_t count, size_t bytes, const char *peer,
         const std::vector<double> &seconds, bool faster) {
    std::printf("| %s | %s of %zu bytes | %s | ", work, size_name(count).c_str(), bytes,
                figure(seconds[0] * 1e3).c_str());
    if (seconds[1] > 0)
        std::printf(faster ? "%s: %s | %.1fx as fast |\n" : "%s: %s | %.2fx the time |\n", peer,
                    figure(seconds[1] * 1e3).c_str(),
                    faster ? seconds[1] / seconds[0] : seconds[0] / seconds[1]);
    else
        std::puts("| |");
}

template <typename... T> void bench_binary(size_t count) {
    constexpr size_t bytes = (sizeof(T) + ...);
    World world{state_world_create}, copy{state_world_create};
    populate(world, count, sizeof...(T) > 2);

    weft_Snapshot *snapshot = weft_snapshot_create();
    std::vector<char> from(count * bytes, 1), to(count * bytes);
    Rival plain = {[&] { memcpy(to.data(), from.data(), from.size()); }};
    Rival take = {[&] { require(weft_snapshot_take(snapshot, world)); },
                  {},
                  [&] { touch_everything(world); }};
    Rival restore = {[&] { require(weft_snapshot_restore(snapshot, copy)); }};
    row("snapshot take", count, bytes, "memcpy", race("take", 15, {take, plain}), false);
    row("snapshot restore", count, bytes, "memcpy", race("restore", 15, {restore, plain}), false);
    require(to == from && !weft_worlds_differ(world, copy, nullptr));
    weft_snapshot_destroy(snapshot);

    weft_Bytes saved = {};
    std::vector<Rival> saves = {
        {[&] { require(weft_save_memory(world, WEFT_BINARY, &saved, nullptr)); }}, {}};
    std::vector<Rival> loads = {
        {[&] { require(weft_load_memory(copy, saved.data, saved.size, nullptr)); },
         [&] { return sum_of_positions(copy); }},
        {}};
#if HAVE_ENTT
    entt::registry registry, loaded;
    Archive archive;
    for (size_t i = 0; i < count; i++) {
        entt::entity entity = registry.create();
        (registry.emplace<T>(entity), ...);
        registry.get<Position>(entity) = position_of(i);
    }
    saves[1].work = [&] { entt_save<T...>(registry, archive); };
    loads[1].work = [&] { entt_load<T...>(loaded, archive); };
    loads[1].result = [&] {
        uint64_t sum = 0;
        loaded.view<Position>().each(
            [&](const Position &position) { sum += fingerprint(position); });
        return sum;
    };
#endif
    row("binary save", count, bytes, "EnTT", race("save", 9, saves), true);
    row("binary load", count, bytes, "EnTT", race("load", 9, loads), true);
    weft_bytes_free(&saved);
}

} // namespace

// Any other argument skips JSON.
int main(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "--load") == 0) {
        finish_json_row(argv[2], argv[3]);
        return 0;
    }
    if (argc < 2) bench_json(argv[0]);
    note_missing_entt();
    std::puts("| Work | Entities | Weft, ms | Peer, ms | Weft is |\n|---|---|---:|---|---|");
    for (size_t count : {100000, 1000000}) {
        bench_binary<Position, Velocity>(count);
        bench_binary<Position, Velocity, Health, Look>(count);
    }
}
