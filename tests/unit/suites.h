/* The suites of the unit tests. NAME.c defines NAME_suite. */
#pragma once

#include <check.h>

#define SUITES(X) X(api) X(decimal) X(nwb) X(philox) X(spike_sorter) X(staged_file) X(text)

#define DECLARE_SUITE(name) Suite *name##_suite(void);
SUITES(DECLARE_SUITE)

/* A suite of the one case `tests`, with a time limit that allows for a busy machine. */
Suite *suite_of(const char *name, TCase *tests);
