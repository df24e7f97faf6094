/* A table of the compartments of each detailed population that has a trace. */
#pragma once

#include "io/nwb/writer.h"
#include "lib/graph/recording.h"

void nwb_write_compartments(NwbWriter *nwb, const Recording *recording);
