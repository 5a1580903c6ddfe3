/* Prints what reaches it. Its desc and its user data are on main's stack. */
#include <stdio.h>
#include <stdlib.h>

#include "probe.h"

#define SLOT "José.save"

typedef struct Session {
    const char *word;
    int saves;
} Session;

static void launch(weft_App *app) {
    const Session *session = weft_app_user(app);
    printf("word=%s level=%u slot=%d\n", session->word, Taste_get(weft_app_world(app))->level,
           weft_app_has_slot(app, SLOT));
}

static void obey(weft_App *app, weft_World *world) {
    Session *session = weft_app_user(app);
    const weft_Input *input = weft_Input_get(world);
    if (weft_pressed(input, 0, action_count))
        printf("press %u at %.0f,%.0f\n", ++Tally_mut(world)->presses, input->pointer.x,
               input->pointer.y);
    if (weft_pressed(input, 0, action_prefer)) printf("level=%u\n", ++Taste_mut(world)->level);
    if (weft_pressed(input, 0, action_fail)) weft_fail(world, "out of <b>cheese</b>");
    if (weft_pressed(input, 0, action_crash)) abort();
    if (weft_pressed(input, 0, action_quit)) weft_app_quit(app);
    if (weft_pressed(input, 0, action_save)) {
        weft_app_save_slot(app, SLOT);
        printf("saved %d%s\n", ++session->saves, weft_app_slot_error(app));
    } else if (weft_pressed(input, 0, action_load)) {
        weft_app_load_slot(app, SLOT);
        printf("loaded %u%s\n", Tally_get(world)->presses, weft_app_slot_error(app));
    }
    fflush(stdout);
}

static void watch_the_clock(weft_App *app, weft_World *world) {
    (void)world;
    if (weft_app_stats(app).seconds > 3) puts("time leapt");
}

static void write_words(weft_App *app, weft_Canvas *canvas) {
    (void)app;
    weft_draw_text(canvas, (weft_Vec2){10, 10}, (weft_Color){255, 255, 255, 255},
                   &(weft_Style){.font = font_kerned, .size = 28}, "AVATAR To Wavy café");
}

int main(int argc, char **argv) {
    Session session = {.word = "none"};
    const weft_Flag flags[] = {{"word", "to print", .text = &session.word}};
    weft_AppDesc app = {.title = "Probe",
                        .width = 400,
                        .height = 300,
                        .background = {0, 80, 160, 255},
                        .create = probe_world_create,
                        .user = &session,
                        .flags = flags,
                        .flag_count = 1,
                        .launch = launch,
                        .between_steps = obey,
                        .each_frame = watch_the_clock,
                        .overlay = write_words};
    int status = weft_app_run(&app, argc, argv);
    printf("ended after %d saves\n", session.saves);
    return status;
}
