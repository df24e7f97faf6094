#include "codegen/plan/host_random.h"
#include "tests/unit/suites.h"

/* The known answers of Random123 for philox4x32 with 10 rounds. */
static const struct {
  uint counter[4], key[2], answer[4];
} known[] = {{{}, {}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
             {{~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
             {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
              {0xa4093822, 0x299f31d0},
              {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}};

START_TEST(gives_the_known_answers) {
  const uint *start = known[_i].counter;
  uint counter[4] = {start[0], start[1], start[2], start[3]};
  philox(counter, known[_i].key[0], known[_i].key[1]);
  for (int i = 0; i < 4; i++)
    ck_assert_uint_eq(counter[i], known[_i].answer[i]);
}

START_TEST(uniform_takes_the_leading_bits) {
  ck_assert(uniform(0, 0, 0, 0, 0, 0) == 0x0.6627e8d5e169c8p0);
}

Suite *philox_suite(void) {
  TCase *tests = tcase_create("philox");
  tcase_add_loop_test(tests, gives_the_known_answers, 0, sizeof known / sizeof *known);
  tcase_add_test(tests, uniform_takes_the_leading_bits);
  return suite_of("philox", tests);
}
