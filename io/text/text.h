/* Writes the text files that a LEMS simulation asks for, in jNeuroML's layout. */
#pragma once

#include "lib/graph/recording.h"
#include "lib/runtime/sink.h"

/* Paths are relative to the working directory. Fails at once if one leads outside both that and
 * the folder of the first of `sources` (SourceFile), or onto a source or `other_output`, which
 * may be nullptr. `recording` must outlive the sink. */
Sink *text_sink_new(const Recording *recording, const List *sources, const char *other_output,
                    GError **error);
