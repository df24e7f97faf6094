/* Lets a new plan of a graph take over from the former one in mid-run. Only values have changed, so
 * it keeps that plan's partition, and its events need no new addresses. */
#pragma once

#include "codegen/plan/plan.h"

/* These fail if a change has gone further than that. */
bool handover_check_tables(const Plan *plan, GError **error);
bool handover_check_exchange(const Plan *plan, GError **error);

/* In place of plan_window, plan_owners and the choice of delivery. */
void handover_partition(Plan *plan);
