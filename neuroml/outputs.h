/* Reads a simulation's output files and displays. */
#pragma once

#include "neuroml/probes.h"

bool outputs_read(Probes *probes, const Component *simulation, GError **error);
