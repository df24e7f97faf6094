/* Finds the variables that a path with wildcards names. */
#pragma once

#include "neuroml/place.h"

typedef struct {
  Place place;
  unsigned variable;
  const char *rest;   /* of its path, below the cell or compartment */
  bool is_whole_cell; /* the pattern named no compartment */
} Match;

typedef struct {
  bool (*accepts)(const Prototype *prototype, unsigned variable);
  void (*visit)(const Match *match, void *user);
  void *user;
  bool takes_namesakes; /* a component's id names all its instances on a cell, not just the first */
} Matcher;

/* Returns how many there are. */
size_t paths_match(const Document *document, const char *pattern, const Matcher *matcher);
