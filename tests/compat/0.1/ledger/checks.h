#ifndef CHECKS_H
#define CHECKS_H

/* A quarter of a second is exact in a float, and so are its sums. */
#define STEP 0.25f

void check_world(void);
void check_minds(void);
void check_saves(void);
void check_tools(void);
void check_generated_header(void);
void check_system_header(void);

void make_fixtures(void);
void continue_save(const char *path);
void continue_recording(const char *path);

#endif
