/* Copies the model's files into an NWB file. */
#pragma once

#include "io/nwb/writer.h"
#include "lib/base/arena.h"

/* `sources` holds SourceFile. */
bool nwb_write_sources(NwbWriter *writer, const List *sources, GError **error);
