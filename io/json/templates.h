/* The point cells of other simulators, as types of PointCells.xml. */
#pragma once

typedef enum { RECEPTOR_JUMP, RECEPTOR_ALPHA, RECEPTOR_VOLTAGE } Receptor;

typedef struct {
  const char *name; /* as "nest:iaf_psc_exp" */
  const char *type;
  const char *defaults; /* "name=value ...", for all its parameters, in its own names and units */
  Receptor receptor;
  double weight_unit;  /* in nA, uS or mV */
  double current_unit; /* in amperes */
} Template;

/* What a parameter is in those types. */
typedef struct {
  const char *theirs, *ours;
  double unit;
} Translation;

/* Each gives nullptr for a name that it does not know. */
const Template *template_named(const char *name);
const Translation *translation_of(const char *name);
