/* Finds what a user gets or sets in a built network. */
#pragma once

#include "lib/graph/change.h"
#include "neuroml/place.h"

/* Adds a Pick for the parameters and state that `path` names, in the first variant. It is a path
 * with wildcards, or begins with the id of a component, for all instances of that. */
bool picks_find(Document *document, const char *path, List *picks, GError **error);

Population *population_find(Document *document, const char *path, GError **error);

/* The variables of a population of spikeArrays: where its spike times begin in the timetable, its
 * place there, and the next time. */
enum { TIMETABLE_FIRST, TIMETABLE_CURSOR, TIMETABLE_NEXT, TIMETABLE_VARIABLES };
bool picks_of_timetable(Document *document, const char *population, Pick picks[TIMETABLE_VARIABLES],
                        GError **error);

/* Gives each cell a steady current of its own, and finds its amplitude. */
bool picks_add_current(Document *document, const char *population, Pick *amplitudes,
                       GError **error);
