/* Writes SONATA's reports of spikes and traces. */
#pragma once

#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

/* Adds a report of the whole run, with no traces yet. Its file gets the ending ".h5". */
Report *report_add(Arena *arena, Recording *recording, const char *name);

/* Adds one of all spikes, and one for each quantity that is recorded. */
void reports_add_all(Arena *arena, Recording *recording);

/* Why a model may not have its reports written to `folder`, or nullptr. */
const char *reports_objection(const Recording *recording, const List *sources, const char *folder);

/* `recording` must outlive the sink. */
Sink *sonata_sink_new(const Recording *recording, const char *folder, GError **error);
