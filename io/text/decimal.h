/* Prints numbers quickly, whatever the locale. */
#pragma once

#include <stdint.h>

/* Each function may scribble on this many bytes, and returns the end of its text, unterminated. */
enum { DECIMAL_ROOM = 48 };

/* The fewest digits that read back as `value`, which is finite. */
char *print_float(char *out, float value);

/* A time step as digits * 10^exponent, so that its multiples print exactly. */
typedef struct {
  uint32_t digits;
  int exponent;
} DecimalStep;

/* Rounds a positive time to nine digits. */
DecimalStep decimal_step(double dt);

char *print_time(char *out, DecimalStep dt, uint32_t step);
