/* Moves a graph's delays and listed spike times to the steps in which jLEMS has them. */
#pragma once

#include "lib/graph/graph.h"

void jlems_clock_apply(Graph *graph);
