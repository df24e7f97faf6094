/* Writes a kind's tape as the body of an OpenCL C function. No text of the user's reaches it. */
#pragma once

#include "codegen/plan/plan.h"

void emit_step(GString *source, const Target *target, const Tape *tape);

/* The part of a compartment's step that gives the solver its equation. */
void emit_ask(GString *source, const Target *target, const Tape *tape);

/* What a cell offers to each sum or maximum over its cluster. It changes nothing. */
void emit_offers(GString *source, const Target *target, const Tape *tape);
