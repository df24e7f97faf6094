/* What the host and the kernel both read and write. This is C as well as OpenCL C. */

#define NONE 0xFFFFFFFFU
#define SWEEP_GROUP_SIZE 64 /* of the kernels that go through all synapses */

/* An owner is a work-group, or a CPU thread, with its share of the cells. An epoch is a stretch of
 * steps in which no owner needs anything from another. */

/* Synapses from a range of sources, stored alike. The first bundles are lessons, whose synapses
 * learn. The last are regenerated, and have no buffer. */
enum { BUNDLE_ROWS, BUNDLE_MASKS, BUNDLE_REGENERATED };

typedef struct {
  /* Where these begin in its buffer, after the starts of the rows. A target is
   * (delay - least_delay) * input_count + input. */
  ulong targets, weights, learned;
  long weight; /* of all, unless it `has_weights` */
  uint form;
  uint first_source, sources;
  uint capacity; /* in synapses */
  uint least_delay;
  uint delays; /* a lesson has rows for each; other bundles have 1 */
  uint is_short, has_weights;
  uint first_input, mask_size; /* a row of bits stands for so many inputs from the first */
  uint job;                    /* where it is in the tables */
  uint fields;                 /* that each synapse of a lesson stores */
  uint learner, constants;     /* of a lesson; the second is a place among the reals */
} Bundle;

/* A synapse's place in a bundle: the source of its row, and its target. */
typedef struct {
  uint source, target;
} Address;

static inline Address address_in(const Bundle *bundle, uint source, uint delay, uint input,
                                 uint input_count) {
  const uint later = delay - bundle->least_delay, in_rows = bundle->delays > 1 ? later : 0;
  const Address address = {source - bundle->first_source + in_rows * bundle->sources,
                           input + (later - in_rows) * input_count};
  return address;
}

#define MOST_STAGES 5 /* of tasks before each step */

typedef struct {
  uint owners;
  uint turns; /* mailboxes that each owner goes through */
  uint bundles;
  float learning_unit; /* of the weights and amounts of synapses that learn */
  uint parts;  /* of a source's row of synapses: one for each owner, or 1 if senders apply them */
  uint window; /* steps in an epoch */
  uint slots;  /* steps in the ring of inputs */
  uint near_slots; /* of which a work-group keeps the next so many in local memory */
  uint head_bits;  /* readers take 1 << head_bits words of a mailbox at once */
  uint team_bits;  /* 1 << team_bits work-items deliver one spike together */
  uint count_shift;
  uint mailbox_size, log_size; /* in events */
  uint guest_size; /* of one more mailbox in each turn, which the host fills from other ranks */
  uint published, published_size, timetable; /* places among the reals */
  uint seed_low, seed_high;            /* with variants, what each one's seed is masked with */
  uint variants, elements_each, seeds; /* the last is a place among the words */
  uint interval, trace_width;
  uint nodes, most_nodes; /* the solvers' place among the reals, and the size of their arrays */
  uint conduits;          /* their place among the words */
  uint leap; /* among the words: where each variable is published, then a TileHead of each kind */
  uint taps, weighed; /* how many weights are recorded, and their place among the reals */

  uint until; /* the last step of this launch */
  uint epochs;
  uint patience; /* how often to look for another owner's events before giving up */
  uint first_row;
  /* With these, the stages before each step from `from` on are done within the launch. */
  uint helpers, from;
  uint stage_ends[MOST_STAGES]; /* in the table of tasks */
  /* The events up to the step `settled` are in the ring already, but for those of lessons. A launch
   * that `settles` brings that about, and takes no step. */
  uint settled, settles;
  uint ends_batch; /* of a leap */
} Launch;

static inline uint mailboxes_in_a_turn(const Launch *launch) {
  return launch->owners + (launch->guest_size > 0);
}

static inline uint mailbox_at(const Launch *launch, uint turn, uint owner) {
  return (turn * launch->owners + owner) * launch->mailbox_size + turn * launch->guest_size;
}

/* The words begin with one of these for each owner. */
typedef struct {
  uint tiles, tile_count; /* where they are among the words */
  uint inputs, input_count;
  uint histories;
  uint sources;
} Share;

/* Followed by where each of the kind's arrays begins. */
typedef struct {
  uint kind, size;
  uint first_block, stride, blocks;
  /* For a part of cables: where their Forest is among the words, else NONE; the node of its first
   * element; and its blocks in each forest. */
  uint forest, first_node, span;
} TileHead;

/* The trees of 1 << breadth_bits cells, which are solved together. A node of one is followed by the
 * same node of the others. A tile for each of its `members` follows the one before. */
typedef struct {
  uint members, breadth_bits;
  uint first_branch_point, nodes;
  uint conductances;        /* among the reals: by node, to its parent */
  uint rounds, round_count; /* among the words: where each round's eliminations begin, and end */
} Forest;

/* Takes out a node that has one child at most. The node itself stands for a neighbour that it
 * lacks. */
typedef struct {
  uint node, parent, child;
} Elimination;

/* An owner stops between epochs whenever it cannot go on, and a later launch resumes from here. */
typedef struct {
  uint step, previous_step; /* the last of its latest two epochs */
  uint turn, slot;
  uint logged;
  uint unused[11]; /* a cache line to itself */
} Progress;

/* Comes before the owners' progress, and has the same size. */
typedef struct {
  uint is_full; /* some owner's log of events has no room for another epoch */
  uint has_fault, has_burst, has_wild_weight;
  uint present, arrivals; /* see helpers.cl */
  uint unused[10];
} Alarms;

typedef struct {
  uint source; /* above `count_shift`: how many more times it fired in the step */
  uint step;
} Event;

/* The first value that was not finite, for each work-item. */
typedef struct {
  uint step, element, variable;
} Fault;

/* The first fields of a synapse that learns are not stored: they are what an event tells it, and
 * what it answers. An amount has at most LEARNED_BITS, which leaves room to add up 2^15 of them. */
enum {
  LEARNER_IS_POST, /* or -1, to have it answer with its recorded weight */
  LEARNER_IS_NEW,
  LEARNER_STEPS,
  LEARNER_WEIGHT,
  LEARNER_AMOUNT,

  LEARNER_GIVEN
};
#define LEARNED_BITS 48
#define HISTORY_SIZE 64

/* A cell's latest spikes, for the synapses that learn from them. */
typedef struct {
  uint steps[HISTORY_SIZE];
  uint count, replayed; /* all its synapses have seen the first `replayed` */
} History;
#define HISTORY_COUNT HISTORY_SIZE /* its place among the words */

/* Where a recorded weight is: in a lesson, or with NONE for that among the reals. The index is
 * NONE too if another rank has it. */
typedef struct {
  uint bundle, index, owner;
} Tap;

/* The heap. It begins with a Mishap. */

/* Where a region is, in bytes, and how many values it has. */
typedef struct {
  ulong offset;
  uint count, unused;
} Extent;

/* An index outside a region, whose number is one less than `region`. */
typedef struct {
  uint region, index;
} Mishap;

/* A sum has a plane of 8 bytes a value for each range of magnitudes. */
enum { PLANE_FINE, PLANE_MIDDLE, PLANE_HUGE, SUM_PLANES };

/* What a task's parameters are preceded by. */
enum { HEAD_SIZE, HEAD_MECHANISM, HEAD_ROWS, HEAD_STREAM, TASK_HEAD };

typedef struct {
  uint first, end; /* in the table */
  uint step, tick; /* the second tells apart the random numbers of two launches */
  uint seed_low, seed_high;
} Shift;

/* Feeds. */

#define STRIP 32 /* targets whose synapses are stored side by side, or words in a chunk of bits */
#define MOST_READS 16
#define MOST_PASSES 31
#define MATRIX_ANSWERS 2 /* of a synapse: what it gives its target, and its score */
/* A matrix has no list of partners, one for each column of targets, or one for each target. */
#define MATRIX_DENSE 0
#define MATRIX_BLOCKS 1
#define MATRIX_SPARSE 2
/* Within a word, as numpy.packbits orders them. */
#define BIT_OF_INPUT(input) ((input) ^ 7)

enum { STAGE_PACKS, STAGE_SUMS, STAGE_CLUSTERS };
enum { GRID_ENDS, GRID_WRAPS, GRID_EXTENDS };

/* Each conduit has these regions in turn. */
enum {
  REGION_SYNAPSES,
  REGION_PARTNERS,
  REGION_REEL,   /* some rows of a dataset */
  REGION_PAST,   /* by step of a period, by read and by cell */
  REGION_SCORES, /* of each synapse */
  REGION_RANKS,  /* by target block and source block */
  CONDUIT_REGIONS
};

/* A feed, or the sums and maxima over one kind's clusters. */
typedef struct {
  uint results, result_pitch; /* among the reals: by pass and by target */
  uint constants;             /* among the reals; for clusters, a TileHead among the words */
  uint sources, targets;
  uint column_size;          /* the targets that share their partners, or a cluster */
  uint strips, strips_each;  /* in all, and in a column */
  uint degree;               /* the length of a list of partners; for integers, the chunks */
  uint first, end, period;   /* a reel or rewiring acts in the steps after `first`, up to `end` */
  uint rows;                 /* of a strip, or of a dataset */
  uint depth, pitch;         /* the rows that a reel holds; the length of one, or of a past read */
  uint first_own, own_count; /* this rank's pieces: strips, clusters, or the targets of integers */
  uint reads[MOST_READS];    /* where each is published */
} Conduit;

/* Wiring on the device. */

#define QUANTILES_ON_A_SIDE 1025 /* 32 in each of 32 octaves, and the median */
#define DELAY_FRACTION_BITS 20
#define ELSEWHERE (-1) /* the place of a target that another rank has */

/* The graph's kinds of rule. */
enum { JOB_PROBABILITY, JOB_IN_DEGREE, JOB_OUT_DEGREE, JOB_TOTAL, JOB_ONE_TO_ONE };

/* The connections of one rule, from some of its sources. */
typedef struct {
  ulong first_item, items;
  /* Places in the tables. */
  uint weights, delays, gaps;              /* quantiles */
  uint places;                             /* each target's owner and input */
  uint source_locations, target_locations; /* three coordinates for each cell */
  uint profile,
      profile_size; /* squared distances, each with the share kept from there on, of 2^32 */

  uint sites, site_count, per_cell; /* shares of 2^32, each with the element from there on */
  uint unused;

  uint kind, stream, seed_low, seed_high;
  uint sources, targets;
  uint amount; /* a degree, or the length of a stretch */
  uint gap_scale, gap_shift;
  uint skips_self, repeats;
  uint extra_delay, longest_delay;
  uint bundle;
  uint source_origin;            /* the number under which its source 0 fires */
  uint first_taken, taken;       /* of its sources */
  uint first_target, end_target; /* none beyond these is wanted */
} Job;
