/* Runs the unit tests. CK_RUN_SUITE=NAME picks one suite, and CK_FORK=no suits a debugger. */
#include "tests/unit/suites.h"

#include <stdlib.h>

enum { TIME_LIMIT_SECONDS = 120 };

Suite *suite_of(const char *name, TCase *tests) {
  Suite *suite = suite_create(name);
  tcase_set_timeout(tests, TIME_LIMIT_SECONDS);
  suite_add_tcase(suite, tests);
  return suite;
}

int main(void) {
  SRunner *runner = srunner_create(nullptr);
#define ADD_SUITE(name) srunner_add_suite(runner, name##_suite());
  SUITES(ADD_SUITE)
  srunner_run_all(runner, CK_ENV);
  int failures = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
