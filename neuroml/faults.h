/* Gathers the faults of a model, so that one load lists them all. */
#pragma once

#include "neuroml/document.h"

/* Takes `fault`, which may be nullptr, and passes it on to `error`. True if there was none. Later
 * faults that mention `id`, which names what has failed, count as following from this one. */
bool faults_note(Document *document, const char *id, GError *fault, GError **error);

/* The same where the search for more goes on as if all were well. False once there are enough. */
bool faults_pass_over(Document *document, const char *id, GError *fault, GError **error);

/* Makes `error` the list of all faults, with its own. True if there is none. */
bool faults_conclude(Document *document, GError **error);
