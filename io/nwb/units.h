/* Writes spike trains as NWB's Units table. */
#pragma once

#include "io/nwb/spike_sorter.h"
#include "io/nwb/writer.h"
#include "lib/graph/recording.h"

/* Drains `sorter`. There must be at least one train. */
bool nwb_write_units(NwbWriter *writer, const Recording *recording, SpikeSorter *sorter,
                     GError **error);
