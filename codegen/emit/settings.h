/* Joins the hand-written kernels, with the macros that adapt them. */
#pragma once

#include "codegen/plan/plan.h"

void define(GString *source, const char *name, unsigned value);

/* A macro that appends `prefix` and `suffix` to a name. */
void define_suffix(GString *source, const char *macro, const char *prefix, unsigned suffix);

void include(GString *source, const char *file);
void use_width(GString *source, unsigned width);

/* A kind's settings and its step, under names that end in `prefix` and `index`. */
void emit_kind(GString *source, const Plan *plan, const Kind *kind, const char *prefix,
               unsigned index);
