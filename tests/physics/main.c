/* Runs the physics tests, or those whose names match the pattern given. */
#include "testing.h"

int test_attachments(void);
int test_broad_phase(void);
int test_character(void);
int test_continuous(void);
int test_determinism(void);
int test_events(void);
int test_figures(void);
int test_joints(void);
int test_laws(void);
int test_mirrors(void);
int test_platforms(void);
int test_queries(void);
int test_shapes(void);
int test_sleep(void);
int test_validator(void);

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    int failures = 0;
    failures += test_attachments();
    failures += test_broad_phase();
    failures += test_character();
    failures += test_continuous();
    failures += test_determinism();
    failures += test_events();
    failures += test_figures();
    failures += test_joints();
    failures += test_laws();
    failures += test_mirrors();
    failures += test_platforms();
    failures += test_queries();
    failures += test_shapes();
    failures += test_sleep();
    failures += test_validator();
    return failures != 0;
}
