/* Includes nothing, so that it cannot stand in for a header that Weft should bring. */
#ifndef CHECK_H
#define CHECK_H

#ifdef __cplusplus
extern "C" {
#endif

/* Ends the program with status 1 unless the condition holds. */
#define CHECK(...) check_that((__VA_ARGS__) ? 1 : 0, __FILE__, __LINE__, #__VA_ARGS__)
void check_that(int holds, const char *file, int line, const char *text);

/* Each is false for a NaN or a NULL. */
int within(double actual, double expected, double tolerance);
int same_text(const char *actual, const char *expected);
int contains(const char *text, const char *part);

#ifdef __cplusplus
}
#endif

#endif
