/* What the user tells of a run: its subject, experimenter, description and the like. */
#pragma once

#include "io/json/json.h"
#include "io/nwb/writer.h"

/* Checks the JSON file, which may be nullptr, and lays `facts` (char: KEY=VALUE) over it. */
json_t *metadata_read(Arena *arena, const char *path, const List *facts, GError **error);

/* All but the session's description. */
void nwb_write_metadata(NwbWriter *writer, json_t *metadata);
