/* Reads and changes the values of a built plan, in the host's copy of its reals. */
#pragma once

#include "codegen/codegen.h"
#include "lib/graph/change.h"

typedef struct Table Table;

/* Gives all values for time 0. Each `trial` has its own random numbers; 0 has the seed's. */
bool live_start(Plan *plan, uint64_t trial, GError **error);

/* Whether the plan can hold what a parameter or start value has been changed to. */
bool live_holds(const Plan *plan, const Pick *pick);

/* Takes over the changed parameters of a group, or the changed timetable. */
void live_refill(const Plan *plan, const Group *group);
bool live_retime(Plan *plan, GError **error);

/* Whether the state is in memory. It is not if nothing changes it, or its synapse learns by events.
 */
bool live_has_state(const Plan *plan, const Pick *pick);
bool live_learns(const Plan *plan, const Group *group);

/* These go by the elements of the pick, after the step `step`. Another rank's values read as 0. */
void live_get(const Plan *plan, const Pick *pick, uint32_t step, double *values);
void live_set(const Plan *plan, const Pick *pick, uint32_t step, Values values);

/* The stretch of the reals that holds a mirror, and the copying between that and the `count` values
 * of its region. */
void live_mirror_span(const Plan *plan, const Mirror *mirror, size_t *first, size_t *end);
void live_mirror(const Plan *plan, const Mirror *mirror, double *values, uint32_t count,
                 bool to_cells);

/* Gives `plan` the state and the events on their way that `former` has on the host. */
bool live_carry(const Plan *plan, const Plan *former, GError **error);

/* Draws on the host the connections of a projection that is still a rule. */
bool live_list(Graph *graph, unsigned projection, GError **error);

/* Where a state is among the fields of its table, or -1; and where such a field is among the reals.
 */
int live_slot(const Table *table, unsigned variable);
size_t live_field(const Table *table, uint32_t position, unsigned slot);
