/* A prototype: a component with all its parts, flattened into one mechanism. */
#pragma once

#include "neuroml/instance.h"

typedef struct Prototype Prototype;

/* What the front end knows about one variable of the mechanism. */
typedef struct {
  Instance *owner;
  const Quantity *quantity; /* nullptr for a variable that the model does not declare */
  const Expr *definition;   /* of a derived variable */
  const Expr *start_value;  /* of a state: the parameter that overrides OnStart */
  const char *path;         /* ROLE_PEER: from the peer; gathered: from an attached element */
  const char *attachments;  /* gathered: which of the owner's, with its filter */
  unsigned link;            /* ROLE_HOST */
  double value;             /* of a parameter */
  bool is_exponent;         /* its value is built into the mechanism */
} VariableSource;

/* Events from the port `port` of the instance that holds the wire go at once to `target`. */
typedef struct {
  const Node *port;
  Instance *target;
  const Node *target_port;
} Wire;

/* A change that an attached element makes to its host's variable `link`. */
typedef struct {
  unsigned link;
  const Expr *pending, *made;
} Jump;

struct Prototype {
  Document *document;
  Instance *root;
  const Prototype *host; /* of a synapse or input */
  Instance *site;        /* the part of the host that it is attached to */
  List parts;            /* Instance: the root, all below it, and the ancestors that it reads */
  List sources;          /* VariableSource, by variable */
  const Component *population;
  List jumps;               /* Jump */
  bool is_compartment;      /* of a cable; it then has: */
  unsigned area, current;   /* variables */
  const List *cell_species; /* Component: those anywhere in the cell */
  bool lags_as_jlems;       /* values reach their readers as late as they do in jLEMS */
  Mechanism draft;
  unsigned draws, event_depth;
  const Expr *default_temperature;
  const Expr *timetable; /* where its spike times begin; the cursor and the next time follow */
  GError *error;

  const Mechanism *mechanism;
  const char **labels;
  double *values;
};

/* Where a component is used. All of it may be nullptr. */
typedef struct {
  const Instance *outer; /* around the cell or its host */
  const Prototype *host;
  Instance *site;
  const Component *population; /* whose variations may give start values */
  const List *cell_species;    /* given for a compartment of a cable */
} Setting;

/* Prototypes live as long as the document. */
const Prototype *prototype_new(Document *document, const Component *component, Setting setting,
                               GError **error);

/* The same for the dynamics of `outer` itself, without what it holds. */
const Prototype *prototype_of_outer(Document *document, const Instance *outer, GError **error);

static inline VariableSource *prototype_source(const Prototype *prototype, unsigned variable) {
  return prototype->sources.items[variable];
}

/* The number of a port among the mechanism's inputs or outputs. */
unsigned prototype_port(const Instance *instance, const Node *port);
