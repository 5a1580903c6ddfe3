/* A game that imports no standard module. */
#include <stdio.h>

#include "check.h"
#include "checks.h"

int main(int argc, char **argv) {
    if (argc == 2 && same_text(argv[1], "make")) {
        make_fixtures();
    } else if (argc == 3 && same_text(argv[1], "load")) {
        continue_save(argv[2]);
    } else if (argc == 3 && same_text(argv[1], "replay")) {
        continue_recording(argv[2]);
    } else {
        CHECK(argc == 1);
        check_world();
        check_minds();
        check_saves();
        check_tools();
        check_generated_header();
        check_system_header();
        puts("passed");
    }
}
