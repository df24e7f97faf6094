/* The parts of an NWB file that say what was run. */
#pragma once

#include "io/nwb/nwb.h"
#include "io/nwb/writer.h"

/* Writes the root, its required groups, the run's settings and the model's files. */
bool nwb_write_provenance(NwbWriter *writer, const Recording *recording,
                          const Provenance *provenance, GError **error);

bool nwb_is_ours(const char *path);
