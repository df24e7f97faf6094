#include "io/text/decimal.h"
#include "tests/unit/suites.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

static const struct {
  float value;
  const char *text;
} floats[] = {
    {0, "0"},          {-0.0f, "0"},
    {1, "1"},          {-0.07f, "-0.07"},
    {12.5f, "12.5"},   {1200, "1200"},
    {1e-4f, "0.0001"}, {2.5e-5f, "2.5e-05"},
    {1e9f, "1e+09"},   {1.0f / 3, "0.33333334"},
    {1e-45f, "1e-45"}, {FLT_MAX, "3.4028235e+38"},
};

static void print_float(char *text, float value) {
  print_values(text, &(double){value}, 1)[-1] = '\0';
}

START_TEST(float_layout) {
  char text[DECIMAL_ROOM];
  print_float(text, floats[_i].value);
  ck_assert_str_eq(text, floats[_i].text);
}

static int significant_digits(const char *text) {
  const char *first = strpbrk(text, "123456789"), *last = text + strcspn(text, "e") - 1;
  while (*last == '0')
    last--;
  size_t span = (size_t)(last - first) + 1;
  return (int)span - (memchr(first, '.', span) != nullptr);
}

/* Check's own assertions log each pass to a file, which is too slow here. */
static void check_shortest(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  if (!isfinite(value) || value == 0)
    return;
  char text[DECIMAL_ROOM], shorter[DECIMAL_ROOM];
  print_float(text, value);
  if (strtof(text, nullptr) != value)
    ck_abort_msg("%.9g printed as %s", value, text);
  int digits = significant_digits(text);
  g_snprintf(shorter, sizeof shorter, "%.*g", digits - 1, value);
  if (digits > 1 && strtof(shorter, nullptr) == value)
    ck_abort_msg("%s is longer than %s", text, shorter);
}

START_TEST(random_floats_are_shortest_and_read_back) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 1000000; i++)
    check_shortest(g_rand_int(random));
}

START_TEST(so_are_floats_near_powers_of_two) {
  for (uint32_t exponent = 0; exponent < 256; exponent++)
    for (uint32_t near = 0; near < 200; near++)
      check_shortest((exponent << 23) + near - 100);
}

static const struct {
  double dt;
  uint32_t step;
  const char *text;
} times[] = {
    {25e-6, 0, "0"},
    {25e-6, 3, "7.5e-05"},
    {25e-6, 40000, "1"},
    {0.01 * 1e-3, 30, "0.0003"},
    {25e-6, 144000001, "3600.000025"},
    {1e-6, UINT32_MAX, "4294.967295"},
    {1e-3 / 3, 2, "0.000666666666"},
    {1e-3 / 3, 4000000001, "1333333.3323333333"},
    {1e-120, 2, "2e-120"},
};

START_TEST(times_are_exact_multiples) {
  char text[DECIMAL_ROOM];
  *print_time(text, decimal_round(times[_i].dt), times[_i].step) = '\0';
  ck_assert_str_eq(text, times[_i].text);
}

Suite *decimal_suite(void) {
  TCase *tests = tcase_create("printing");
  tcase_add_loop_test(tests, float_layout, 0, G_N_ELEMENTS(floats));
  tcase_add_test(tests, random_floats_are_shortest_and_read_back);
  tcase_add_test(tests, so_are_floats_near_powers_of_two);
  tcase_add_loop_test(tests, times_are_exact_multiples, 0, G_N_ELEMENTS(times));
  return suite_of("decimal", tests);
}
