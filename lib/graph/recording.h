/* What a run records, and the files that the model asks for. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/graph/dimension.h"

typedef struct Group Group;
typedef struct Projection Projection;

/* One variable of one element, sampled through the run. */
typedef struct {
  const char *path;       /* as a user writes it: "pop[3]/v" */
  const char *population; /* "pop" */
  const char *quantity;   /* the path below the cell: "v" */
  Dimension dimension;
  const Group *group;
  uint32_t element;
  unsigned variable;
} Trace;

/* The events of one port, as `count` spike trains numbered from `first_train`. */
typedef struct {
  const char *population; /* its id; with the port's path too, unless that is the main port */
  uint32_t first_train, count;
  const uint32_t *ids; /* the index by which the model knows each cell; nullptr for 0, 1, 2, ... */
  const Group *group;
  uint32_t first_element;
  unsigned port;
  bool is_input; /* its spikes were given, and a SONATA report leaves them out */
} TrainSet;

/* A projection whose connections are written out. */
typedef struct {
  const char *name;
  const Projection *projection;
  bool is_plastic;
  unsigned variable; /* the state that is then its weight */
} WeightSet;

typedef enum { TEXT_TRACES, TEXT_EVENTS_TIME_ID, TEXT_EVENTS_ID_TIME } TextLayout;

typedef struct {
  uint32_t source; /* a trace or a spike train, by the file's layout; may repeat within a file */
  const char *id;  /* what an event file calls the train */
} TextColumn;

typedef struct {
  const char *path; /* as the model gives it, so not to be trusted */
  Position at;
  TextLayout layout;
  List columns; /* TextColumn */
} TextFile;

/* A SONATA report: of all spikes, or of some rows of some traces. */
typedef struct {
  const char *file;
  GArray *traces; /* uint32_t */
  uint32_t first_row, end_row, every;
  bool has_spikes;
} Report;

/* A line of one of the model's own plots. Its texts may be nullptr. */
typedef struct {
  const char *display, *title, *label, *colour;
  uint32_t trace;
  double scale;
} PlotLine;

/* Something that differs between variants. */
typedef struct {
  const char *path;
  Dimension dimension;
  const double *values; /* by variant */
} Swept;

typedef struct {
  double dt;         /* seconds */
  uint32_t steps;    /* step k ends at time k * dt */
  uint32_t interval; /* row r of the traces is taken after step r * interval, from r = 0 */
  List traces;       /* Trace */
  List train_sets;   /* TrainSet, in the order of their trains */
  uint32_t train_count;
  List text_files;           /* TextFile */
  List lines;                /* PlotLine */
  List reports;              /* Report */
  const char *report_folder; /* nullptr unless the model names one that it may write to */
  List weight_sets;          /* WeightSet */
  List matrices;             /* Feed: those whose synapses are written out at the end */
  List shapes;               /* Cable: those whose compartments are written out */
  uint32_t weight_interval;  /* like `interval`; with 0, weights are taken at the end alone */
  bool is_open;              /* the run may go on beyond `steps` */
  /* Variants are copies of the model that run side by side. Each has all the traces, trains and
   * weight sets in turn. */
  uint32_t variants;
  const uint64_t *seeds; /* by variant; nullptr for a model that has none */
  List swept;            /* Swept */
  uint32_t first_step;   /* that of the checkpoint which the run took up, or 0 */
  bool is_continued;     /* a later run may go on from a checkpoint, beyond `steps` */
} Recording;

/* The first sample after `step`, of those taken every so many steps. Time 0 has one of its own. */
static inline size_t first_sample(uint32_t step, uint32_t every) {
  return step == 0 ? 0 : step / every + 1;
}

/* How many such samples the run takes. */
static inline size_t recording_samples(const Recording *recording, uint32_t every) {
  return (size_t)(recording->steps / every) + 1 - first_sample(recording->first_step, every);
}

/* From time 0. */
static inline size_t recording_rows(const Recording *recording) {
  return (size_t)(recording->steps / recording->interval) + 1;
}

/* A file that the model was read from. */
typedef struct {
  const char *path; /* absolute */
  bool is_text;
} SourceFile;
