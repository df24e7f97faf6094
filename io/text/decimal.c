#include "io/text/decimal.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 17, LEAST_FLOAT_EXPONENT = -45 };

static const uint64_t powers_of_ten[] = {1,
                                         10,
                                         100,
                                         1000,
                                         10000,
                                         100000,
                                         1000000,
                                         10000000,
                                         100000000,
                                         1000000000,
                                         10000000000,
                                         100000000000,
                                         1000000000000,
                                         10000000000000,
                                         100000000000000,
                                         1000000000000000,
                                         10000000000000000,
                                         100000000000000000,
                                         1000000000000000000};

/* 10^-k, from k = LEAST_FLOAT_EXPONENT. */
static const double inverse_powers[] = {
    1e45,  1e44,  1e43,  1e42,  1e41,  1e40,  1e39,  1e38,  1e37,  1e36,  1e35,  1e34,  1e33,
    1e32,  1e31,  1e30,  1e29,  1e28,  1e27,  1e26,  1e25,  1e24,  1e23,  1e22,  1e21,  1e20,
    1e19,  1e18,  1e17,  1e16,  1e15,  1e14,  1e13,  1e12,  1e11,  1e10,  1e9,   1e8,   1e7,
    1e6,   1e5,   1e4,   1e3,   1e2,   1e1,   1e0,   1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,
    1e-7,  1e-8,  1e-9,  1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17, 1e-18, 1e-19,
    1e-20, 1e-21, 1e-22, 1e-23, 1e-24, 1e-25, 1e-26, 1e-27, 1e-28, 1e-29, 1e-30, 1e-31};

static const uint64_t ASCII_ZEROS = 0x3030303030303030;

/* Counting leading zeros is slow on some processors, so the usual sizes do without. */
static inline int digit_count(uint64_t number) {
  if (number >= 1000000 && number < 1000000000)
    return 7 + (number >= 10000000) + (number >= 100000000);
  int estimate = (64 - __builtin_clzll(number)) * 1233 >> 12; /* 1233 / 2^12 is log10(2) */
  return estimate + (number >= powers_of_ten[estimate]);
}

#define TEN_PAIRS(t)                                                                               \
  t, t + 0x100, t + 0x200, t + 0x300, t + 0x400, t + 0x500, t + 0x600, t + 0x700, t + 0x800,       \
      t + 0x900

/* Eight digits, one to a byte, the first in the lowest. */
static inline uint64_t spread_digits(uint32_t number) {
  static const uint16_t pairs[100] = {TEN_PAIRS(0), TEN_PAIRS(1), TEN_PAIRS(2), TEN_PAIRS(3),
                                      TEN_PAIRS(4), TEN_PAIRS(5), TEN_PAIRS(6), TEN_PAIRS(7),
                                      TEN_PAIRS(8), TEN_PAIRS(9)};
  uint32_t two = number / 1000000, four = number / 10000, six = number / 100;
  return pairs[two] | (uint64_t)pairs[four - 100 * two] << 16 |
         (uint64_t)pairs[six - 100 * four] << 32 | (uint64_t)pairs[number - 100 * six] << 48;
}

/* Returns how many of the eight are left without trailing zeros. */
static inline int put_eight_digits(char *out, uint32_t number) {
  uint64_t digits = spread_digits(number);
  uint64_t text = GUINT64_TO_LE(digits | ASCII_ZEROS);
  memcpy(out, &text, sizeof text);
  return digits ? 8 - __builtin_ctzll(GUINT64_SWAP_LE_BE(digits)) / 8 : 0;
}

/* Writes at least nine digits of a number that has `count`, padded on the right with zeros.
 * Returns how many are left without trailing zeros. */
[[gnu::always_inline]] static inline int put_digits(char *out, uint64_t number, int count) {
  uint32_t head, tail = 0;
  if (count <= 9) {
    head = (uint32_t)(number * powers_of_ten[9 - count]);
  } else {
    number *= powers_of_ten[MOST_DIGITS - count];
    head = (uint32_t)(number / 100000000);
    tail = (uint32_t)(number % 100000000);
  }
  *out = (char)('0' + head / 100000000);
  int significant = 1 + put_eight_digits(out + 1, head % 100000000);
  return tail ? 9 + put_eight_digits(out + 9, tail) : significant;
}

static inline char *put_exponent(char *out, int exponent) {
  unsigned size = (unsigned)abs(exponent);
  *out++ = 'e';
  *out++ = exponent < 0 ? '-' : '+';
  if (size >= 100)
    *out++ = (char)('0' + size / 100);
  *out++ = (char)('0' + size / 10 % 10);
  *out++ = (char)('0' + size % 10);
  return out;
}

/* Prints number * 10^exponent, in the layout of printf's %g. */
[[gnu::always_inline]] static inline char *print_decimal(char *out, uint64_t number, int exponent) {
  if (number == 0) {
    *out = '0';
    return out + 1;
  }
  int count = digit_count(number);
  int leading = exponent + count - 1; /* the first digit's power of ten */
  if (leading < 0 && leading >= -4) {
    memcpy(out, &ASCII_ZEROS, sizeof ASCII_ZEROS);
    out[1] = '.';
    out += 1 - leading;
    return out + put_digits(out, number, count);
  }
  bool is_plain = leading >= 0 && leading < 9;
  int whole = is_plain ? leading + 1 : 1;
  int significant = put_digits(out + 1, number, count);
  for (int i = 0; i < whole; i++)
    out[i] = out[i + 1];
  out[whole] = '.';
  out += significant > whole ? significant + 1 : whole;
  return is_plain ? out : put_exponent(out, leading);
}

/* The text has no decimal point, so the locale does not matter. */
[[gnu::cold, gnu::noinline]] static bool reads_back(uint32_t digits, int exponent,
                                                    float magnitude) {
  char text[DECIMAL_ROOM];
  g_snprintf(text, sizeof text, "%ue%d", digits, exponent);
  return strtof(text, nullptr) == magnitude;
}

static inline double power_of_two(int exponent) {
  uint64_t bits = (uint64_t)(exponent + 1023) << 52;
  double power;
  memcpy(&power, &bits, sizeof power);
  return power;
}

/* The numbers that round to a float form an interval, which is scaled to a width from 1 to 10.
 * It then holds at most one multiple of ten, the shortest choice; failing that, the nearest whole
 * number is. Doubles settle this unless the multiple is within DOUBT of an end. */
static inline uint32_t shortest_digits(float magnitude, int *exponent) {
  const double DOUBT = 1e-6;
  uint32_t bits;
  memcpy(&bits, &magnitude, sizeof bits);
  int binary_exponent = (int)MAX(bits >> 23, 1) - 150;
  bool is_lopsided = (bits & 0x7FFFFF) == 0; /* floats lie twice as close below a power of two */
  /* Over 2^20, the constants are log10(2) and log10(4/3). */
  *exponent = (binary_exponent * 315653 - (is_lopsided ? 131008 : 0)) >> 20;

  double scale = inverse_powers[*exponent - LEAST_FLOAT_EXPONENT];
  double centre = magnitude * scale;
  double reach = power_of_two(binary_exponent - 1) * scale;
  double low = centre - (is_lopsided ? reach / 2 : reach), high = centre + reach;

  uint32_t tens = (uint32_t)(high + DOUBT) / 10 * 10;
  uint32_t nearest = (uint32_t)(centre + 0.5);
  nearest += nearest < low;
  double margin = MIN(tens - low, high - tens);
  if (G_UNLIKELY(fabs(margin) < DOUBT))
    return reads_back(tens, *exponent, magnitude) ? tens : nearest;
  return nearest + (tens - nearest) * (margin > 0); /* a branch here could not be predicted */
}

Decimal decimal_round(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, "%.8e", number);
  text[1] = text[0]; /* over the point */
  char *end;
  Decimal rounded = {.digits = (uint32_t)g_ascii_strtoull(text + 1, &end, 10)};
  rounded.exponent = (int)g_ascii_strtoll(end + 1, nullptr, 10) - 8;
  for (; rounded.digits >= 10 && rounded.digits % 10 == 0; rounded.digits /= 10)
    rounded.exponent++;
  return rounded;
}

char *print_time(char *out, Decimal dt, uint32_t step) {
  uint64_t digits = (uint64_t)dt.digits * step;
  for (; digits >= powers_of_ten[MOST_DIGITS]; digits /= 10)
    dt.exponent++;
  return print_decimal(out, digits, dt.exponent);
}

/* Two short loops let the processor work on several values at once, which one long loop does not.
 */
char *print_values(char *out, const double *values, size_t count) {
  Decimal decimals[VALUE_BATCH];
  for (size_t i = 0; i < count; i++) {
    double magnitude = fabs(values[i]);
    if (G_UNLIKELY(magnitude > FLT_MAX))
      decimals[i] = decimal_round(magnitude);
    else if ((float)magnitude == 0)
      decimals[i] = (Decimal){};
    else
      decimals[i].digits = shortest_digits((float)magnitude, &decimals[i].exponent);
  }
  for (size_t i = 0; i < count; i++) {
    *out = '-';
    out += (float)values[i] < 0;
    out = print_decimal(out, decimals[i].digits, decimals[i].exponent);
    *out++ = '\t';
  }
  return out;
}
