/* Between two epochs, trades an engine's events and published values with the other ranks. */
#pragma once

#include "lib/runtime/engine.h"
#include "lib/runtime/ranks/ranks.h"

typedef struct Relay Relay;

Relay *relay_new(Engine *engine, const Ranks *ranks, GError **error);
void relay_free(Relay *relay);

/* Has the values of `step` read by the time that the engine's wait for that step ends. */
bool relay_ask(Relay *relay, uint32_t step, GError **error);

/* Where the events of the epoch that has just ended go. There is room for all that it can have. */
Event *relay_outbox(Relay *relay);

/* Sends `count` of them, and queues for the device what the next epoch needs. With `is_last`
 * nothing stays on its way. The others wait for every rank, so one that `has_failed` must call this
 * too. */
bool relay_pass(Relay *relay, size_t count, bool is_last, bool has_failed, GError **error);
