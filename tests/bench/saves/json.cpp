// JSON saves of several shapes. Each is loaded by a process of its own, whose peak memory is then
// that of the load alone: the program, the file's bytes, the new world and the work between.
#include <filesystem>

#include "race.hpp"
#include "saves.hpp"

namespace {

void add_dots(weft_World *world, size_t count) {
    for (size_t i = 0; i < count; i++) Position_set(world, Dot_spawn(world), position_of(i));
}

void add_children(weft_World *world, size_t count) {
    weft_Entity parent = weft_spawn(world);
    for (size_t i = 0; i < count; i++) require(weft_set_parent(world, weft_spawn(world), parent));
}

void add_trail(weft_World *world, size_t count) {
    require(trail_resize(world, count));
    for (size_t i = 0; i < count; i++) trail_mut(world)[i] = {position_of(i).x, position_of(i).y};
}

// 0 except on Linux.
double peak_bytes() {
    const char *key = "VmHWM:";
    double kibibytes = 0;
    char line[256];
    if (FILE *status = std::fopen("/proc/self/status", "r")) {
        while (std::fgets(line, sizeof line, status))
            if (strncmp(line, key, strlen(key)) == 0)
                kibibytes = std::strtod(line + strlen(key), nullptr);
        std::fclose(status);
    }
    return kibibytes * 1024;
}

void save_and_load(const std::string &program, const char *shape,
                   void (*fill)(weft_World *, size_t), size_t count) {
    World world{state_world_create};
    fill(world, count);
    weft_step(world, 1);
    std::string path = program + ".json";
    double start = weft_clock();
    require(weft_save(world, path.c_str(), nullptr));
    std::printf("| %s %s | %s MB | %.2f s |", size_name(count).c_str(), shape,
                figure(static_cast<double>(std::filesystem::file_size(path)) / 1e6).c_str(),
                weft_clock() - start);
    std::fflush(stdout);
    std::string command =
        '"' + program + "\" --load \"" + path + "\" " + std::to_string(weft_world_hash(world));
    int status = std::system(command.c_str());
    std::filesystem::remove(path);
    require(status == 0);
}

} // namespace

void bench_json(const char *program) {
    std::puts("| JSON | File | Save | Load | Peak memory | Times the file |\n"
              "|---|---:|---:|---:|---:|---:|");
    for (size_t count : {100000, 1000000})
        save_and_load(program, "entities of 16 bytes", add_dots, count);
    save_and_load(program, "children of one entity", add_children, 1000000);
    save_and_load(program, "vectors in a buffer", add_trail, 1000000);
    std::puts("");
}

void finish_json_row(const char *path, const char *hash) {
    World world{state_world_create};
    double start = weft_clock();
    require(weft_load(world, path, nullptr));
    double seconds = weft_clock() - start, peak = peak_bytes();
    require(std::to_string(weft_world_hash(world)) == hash);
    std::printf(" %.2f s | %s MB | %s |\n", seconds, figure(peak / 1e6).c_str(),
                figure(peak / static_cast<double>(std::filesystem::file_size(path))).c_str());
}
