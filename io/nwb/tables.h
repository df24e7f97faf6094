/* The tables of a sweep's variants, and of the model's own plots. */
#pragma once

#include "io/nwb/writer.h"
#include "lib/graph/recording.h"

void nwb_write_variants(NwbWriter *writer, const Recording *recording);
void nwb_write_displays(NwbWriter *writer, const Recording *recording);
