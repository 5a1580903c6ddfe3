/* What weft/render, weft/input and weft/audio do in a program that has no app. */
#include <stdio.h>

#include "game.h"

int main(int argc, char **argv) {
    CHECK(argc == 2);
    check_media();
    check_input(argv[1]);
    puts("passed");
}
