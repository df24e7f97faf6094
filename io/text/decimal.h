/* Prints numbers quickly, whatever the locale. Text is not terminated; its end is returned. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
  DECIMAL_ROOM = 48, /* the bytes that printing one number may scribble on */
  VALUE_BATCH = 32,
};

/* digits * 10^exponent */
typedef struct {
  uint32_t digits;
  int exponent;
} Decimal;

/* Rounds a positive number to nine digits. */
Decimal decimal_round(double number);

/* The exact product of `dt` and `step`. */
char *print_time(char *out, Decimal dt, uint32_t step);

/* Prints up to VALUE_BATCH finite values, each followed by a tab. A value gets the fewest digits
 * that read back as the same float32, or nine if it is too large for one. */
char *print_values(char *out, const double *values, size_t count);
