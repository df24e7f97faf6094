/* Finds what a step can skip while no lane needs it. */
#pragma once

#include "codegen/emit/tape.h"

/* Sets the guard of each slow operation that has one, and of all else that shares it. */
void guards_find(Tape *tape);
