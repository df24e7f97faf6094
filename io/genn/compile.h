/* Turns a GeNN model into a graph. Its neurons become cells, with all the code that runs at a
 * neuron. Baked synapses become projections, and all other code becomes tasks. */
#pragma once

#include "io/genn/code/parser.h"
#include "io/genn/model.h"

/* Each custom update has two stages after these. */
enum { STAGE_WIRING = STEP_STAGES, STAGE_VARIABLES, FIRST_UPDATE_STAGE };

/* The graph has no projections yet. Without `initialises` it lacks the two stages above. */
Graph *genn_compile(GennModel *model, uint64_t seed, bool initialises, GError **error);

/* Adds baked synapses to the graph: the rule, or else the lists, of `listed`. */
void genn_project(Graph *graph, const Synapses *synapses, Projection listed);

/* What follows is for the parts of the compiler. */

typedef struct {
  GennModel *model;
  Graph *graph;
  unsigned streams;
  GError **error;
} Compiler;

void begin_coding(Coder *coder, const Compiler *compiler, Coding coding);
void add_task(Compiler *compiler, Coder *coder, uint64_t rows, unsigned stage);

void bind_count(Coder *coder, const char *name, uint32_t count);

/* Binds a piece's parameters and its arrays of any length. */
void bind_piece(Coder *coder, const Piece *piece);
void bind_section(Coder *coder, const Piece *piece, const char *section, Spot spot,
                  bool can_change);

/* Binds the times of spikes and events at one end of synapses, `shift` later than they were. */
void bind_times(Coder *coder, const Synapses *synapses, int side, Spot spot, double shift);

/* Splits the task's row into the `batch` and the index `name`, of which there are `count`. */
Spot split_row(Coder *coder, uint32_t batches, const char *name, uint32_t count);

/* Binds the sizes and the arrays of synapses. */
void bind_wiring(Coder *coder, const Synapses *synapses);

/* Gives the row `id_pre` an item for each synapse if the snippet `gate` holds, and goes on in
 * those. */
void enter_synapses(Coder *coder, const Synapses *synapses, const char *gate);

/* Goes on in the task's items. */
void enter_items(Coder *coder);

/* Where a synapse's variables are, once `id_syn` is declared. */
Spot synapse_spot(Coder *coder, const Synapses *synapses, const Expr *batch);

/* Stores a value in all slots of a region, and with `in_all_batches` in those too. */
void store_all(Coder *coder, Region *region, Spot spot, Value value, bool in_all_batches);

/* A loop of `count` rounds, whose number is the result. */
typedef struct {
  Value round;
  List *outer;
} Rounds;
Rounds begin_rounds(Coder *coder, Value count);
void end_rounds(Coder *coder, Rounds rounds);

void compile_synapses(Compiler *compiler, const Synapses *synapses);
void compile_update(Compiler *compiler, const Update *update);
void compile_rewiring(Compiler *compiler, const Update *update);
void compile_connector(Compiler *compiler, const Synapses *synapses);
void compile_initialiser(Compiler *compiler, Region *region);
void compile_neurons(Compiler *compiler, Neurons *neurons);
void add_inlets(Graph *graph, const Neurons *neurons, GError **error);
