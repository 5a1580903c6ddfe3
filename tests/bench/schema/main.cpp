#include "schema.hpp"

int main(int argc, char **argv) {
    std::string only = argc > 1 ? argv[1] : "";
    std::puts("| Work | Entities | Weft | Rival | Rival / Weft |\n|---|---:|---:|---|---:|");
    if (only != "running") bench_keys();
    if (only != "keys") bench_running();
}
