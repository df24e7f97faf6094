/* Puts a prototype's parts in the order of the start and of a step, for the chosen method. */
#pragma once

#include "neuroml/prototype.h"

/* Fills the statements and ports of `prototype->draft`. */
void dynamics_write(Prototype *prototype);
