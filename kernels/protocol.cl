/* What the host and the kernel both read and write. This is C as well as OpenCL C. */

#define NONE 0xFFFFFFFFU

/* An owner is a work-group, or a CPU thread, with its share of the cells. An epoch is a stretch of
 * steps in which no owner needs anything from another. */

#define MOST_LESSONS 4

typedef struct {
  uint owners;
  uint turns;   /* mailboxes that each owner goes through */
  uint sources; /* without the lessons' */
  struct {
    uint delay, constants;
  } lessons[MOST_LESSONS];
  float learning_unit; /* of the weights and amounts of synapses that learn */
  uint parts;  /* of a source's row of synapses: one for each owner, or 1 if senders apply them */
  uint window; /* steps in an epoch */
  uint slots;  /* steps in the ring of inputs */
  uint near_slots; /* of which a work-group keeps the next so many in local memory */
  uint head_bits;  /* readers take 1 << head_bits words of a mailbox at once */
  uint team_bits;  /* 1 << team_bits work-items deliver one spike together */
  uint count_shift;
  uint mailbox_size, log_size;               /* in events */
  uint published, published_size, timetable; /* places among the reals */
  uint seed_low, seed_high;
  uint interval, trace_width;

  uint until; /* the last step of this launch */
  uint epochs;
  uint patience; /* how often to look for another owner's events before giving up */
  uint first_row;
} Launch;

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
} TileHead;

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
  uint unused[12];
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
  LEARNER_IS_POST,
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
  uint count, replayed; /* all its synapses have seen the first `replayed` */
  uint steps[HISTORY_SIZE];
} History;

/* Wiring on the device. */

#define WIRING_GROUP_SIZE 64
#define QUANTILES_ON_A_SIDE 1025 /* 32 in each of 32 octaves, and the median */
#define DELAY_FRACTION_BITS 20

/* The first five are the graph's kinds of rule. */
enum { JOB_PROBABILITY, JOB_IN_DEGREE, JOB_OUT_DEGREE, JOB_TOTAL, JOB_ONE_TO_ONE, JOB_LISTED };

/* The connections of one rule, or all those that are listed. */
typedef struct {
  ulong items;
  ulong places; /* in the tables: each target's owner and input; or each row, target and weight */
  uint weights, delays, gaps; /* where their quantiles are in the tables */
  uint kind, projection, seed_low, seed_high;
  uint sources, targets;
  uint amount; /* a degree, or the length of a stretch */
  uint gap_scale, gap_shift;
  uint skips_self, repeats;
  uint first_source, extra_delay, longest_delay;
  uint is_lesson; /* its delay is spent in the mailboxes */
} Job;
