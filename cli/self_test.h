/* Runs a small network with known answers, to check a device and its driver. */
#pragma once

#include <clsnn.h>
#include <glib.h>

/* Prints a line for each check. False if one fails, with `*error` set if the run itself did. */
bool self_test(const clsnn_options *options, clsnn_error **error);
