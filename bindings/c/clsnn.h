/* clsnn: runs NeuroML and LEMS models on OpenCL devices.
 *
 * The library keeps no global state, and never prints or exits. A handle is used by one thread at
 * a time, and different handles by different threads at once. A returned string or array belongs to
 * the handle that gave it. All values are in SI units.
 */
#ifndef CLSNN_H
#define CLSNN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define CLSNN_API __attribute__((visibility("default")))
#else
#define CLSNN_API
#endif

CLSNN_API const char *clsnn_version(void);

/* Errors. A call that can fail returns a status. If it fails and `error` is not NULL, it sets
 * `*error`, which the caller frees. */

typedef enum {
  CLSNN_OK,
  CLSNN_BAD_ARGUMENT,
  CLSNN_BAD_MODEL,
  CLSNN_UNSUPPORTED,
  CLSNN_FILE_ERROR,
  CLSNN_DEVICE_ERROR,
  CLSNN_OUT_OF_MEMORY,
  CLSNN_NOT_FINITE,
  CLSNN_CANCELLED
} clsnn_status;

typedef struct clsnn_error clsnn_error;

/* "file:line: cause", or the cause alone where no file is at fault. */
CLSNN_API const char *clsnn_error_message(const clsnn_error *error);
CLSNN_API void clsnn_error_free(clsnn_error *error);

/* Devices. The index of a device in this list is a value for the option "device". */

typedef struct clsnn_devices clsnn_devices;

CLSNN_API clsnn_status clsnn_devices_find(clsnn_devices **devices, clsnn_error **error);
CLSNN_API size_t clsnn_devices_count(const clsnn_devices *devices);
/* One line: name, kind, driver, compute units, memory and precision. */
CLSNN_API const char *clsnn_devices_describe(const clsnn_devices *devices, size_t index);
CLSNN_API void clsnn_devices_free(clsnn_devices *devices);

/* Options, set by name from text:
 *
 *   duration, dt, record-interval   a time with its unit: "1s", "0.025 ms"
 *   seed                            a whole number
 *   record                          a path, with wildcards; each call adds one
 *   record-weights                  a projection's id, with wildcards; each call adds one
 *   weight-interval                 a time; without it, weights are recorded at the end alone
 *   include                         a folder to search for included files; each call adds one
 *   device                          "cpu", "gpu", an index, or part of a name
 *   precision                       "double" or "single"
 *   method                          "auto", "euler" or "exact"
 *   output                          the NWB file to write
 *   sonata-output                   a folder for SONATA reports, beside that file
 *   metadata                        a JSON file of facts for the NWB file
 *   describe                        one such fact, as KEY=VALUE; each call adds one
 *   set                             PATH=VALUE, with a unit; each call adds one
 *   sweep                           PATH=FROM:TO:N, or a CSV file; each call adds one
 *   variants                        a number of equal copies, for clsnn_set to make differ
 *   checkpoint                      a file for the state at the end of the duration, or at a cancel
 *   checkpoint-interval             a time; that file is also written at each multiple of it
 *   resume                          a checkpoint, for which loading ends with clsnn_resume
 *   communicator                    the number that MPI_Comm_c2f gives. The simulation then spans
 *                                   its ranks, which all make the same calls, and fail together
 *
 * With "output", results are streamed to that file and to the text files that the model names.
 * Without it nothing is written, and results are kept in memory.
 */

typedef struct clsnn_options clsnn_options;

CLSNN_API clsnn_options *clsnn_options_new(void);
CLSNN_API clsnn_status clsnn_options_set(clsnn_options *options, const char *name,
                                         const char *value, clsnn_error **error);
CLSNN_API void clsnn_options_free(clsnn_options *options);

/* Simulations. */

typedef struct clsnn_simulation clsnn_simulation;

/* Reads and checks a LEMS, .nml, .nml.h5, SONATA or NeuroMLlite file. It needs no device.
 * `options` may be NULL. */
CLSNN_API clsnn_status clsnn_load(clsnn_simulation **simulation, const char *path,
                                  const clsnn_options *options, clsnn_error **error);
/* The same for LEMS or NeuroML in memory. Messages and includes take it for the file `name`. */
CLSNN_API clsnn_status clsnn_load_text(clsnn_simulation **simulation, const char *name,
                                       const char *text, const clsnn_options *options,
                                       clsnn_error **error);
CLSNN_API void clsnn_free(clsnn_simulation *simulation);

/* Building. Each call copies what it is given. A cell is its position in its population. */

typedef struct clsnn_builder clsnn_builder;

CLSNN_API clsnn_status clsnn_builder_new(clsnn_builder **builder, const clsnn_options *options,
                                         clsnn_error **error);
/* Types, components and includes, with no root element. All the built-in types are at hand. */
CLSNN_API clsnn_status clsnn_add_lems(clsnn_builder *builder, const char *text,
                                      clsnn_error **error);
CLSNN_API clsnn_status clsnn_add_population(clsnn_builder *builder, const char *id,
                                            const char *component, size_t size,
                                            clsnn_error **error);
/* `weights` and `delays` may be NULL, for 1 and 0. */
CLSNN_API clsnn_status clsnn_add_connections(clsnn_builder *builder, const char *id,
                                             const char *pre, const char *post, const char *synapse,
                                             const uint32_t *sources, const uint32_t *targets,
                                             const double *weights, const double *delays,
                                             size_t count, clsnn_error **error);
/* `rule` is what a <ruleProjection> holds. `weight` or `delay` is NAN if that has a distribution.
 */
CLSNN_API clsnn_status clsnn_add_rule(clsnn_builder *builder, const char *id, const char *pre,
                                      const char *post, const char *synapse, const char *rule,
                                      double weight, double delay, clsnn_error **error);
/* With NULL for `cells` and a count of 0, every cell gets one. */
CLSNN_API clsnn_status clsnn_add_inputs(clsnn_builder *builder, const char *id,
                                        const char *population, const char *component,
                                        const uint32_t *cells, size_t count, clsnn_error **error);
/* Records a path, with wildcards. Spikes are always recorded. */
CLSNN_API clsnn_status clsnn_add_probe(clsnn_builder *builder, const char *path,
                                       clsnn_error **error);
/* Checks the model. This uses up the builder, also if it fails. */
CLSNN_API clsnn_status clsnn_builder_finish(clsnn_builder *builder, clsnn_simulation **simulation,
                                            clsnn_error **error);
CLSNN_API void clsnn_builder_free(clsnn_builder *builder);

/* What a model offers. */

/* What was assumed or left unused in loading, each as one line for the user. */
CLSNN_API size_t clsnn_notice_count(const clsnn_simulation *simulation);
CLSNN_API const char *clsnn_notice(const clsnn_simulation *simulation, size_t index);

/* Calls `visit` with each path that can be recorded, such as "pop[*]/v", and its unit. */
typedef void (*clsnn_path_visitor)(const char *path, const char *unit, void *user);
CLSNN_API void clsnn_list_paths(const clsnn_simulation *simulation, clsnn_path_visitor visit,
                                void *user);

/* Picks the device and gives the OpenCL C that would run on it. */
CLSNN_API clsnn_status clsnn_kernel_source(clsnn_simulation *simulation, const char **source,
                                           clsnn_error **error);

/* Told the fraction done, many times a second. Returns 0 to go on, or else to cancel the run. */
typedef int (*clsnn_progress)(double fraction, void *user);

/* Simulates up to the end of the duration. `progress` may be NULL. */
CLSNN_API clsnn_status clsnn_run(clsnn_simulation *simulation, clsnn_progress progress, void *user,
                                 clsnn_error **error);

/* Simulates `seconds` more, in whole steps. Only a run that writes files is bound by the duration,
 * or cannot go on after it was cancelled: it then leaves an NWB file that is marked incomplete. */
CLSNN_API clsnn_status clsnn_advance(clsnn_simulation *simulation, double seconds,
                                     clsnn_progress progress, void *user, clsnn_error **error);

/* Goes back to time 0, with the parameters and start values that have been set. Each `trial` has
 * its own random numbers, on the same connections; a simulation begins with trial 0. */
CLSNN_API clsnn_status clsnn_reset(clsnn_simulation *simulation, uint64_t trial,
                                   clsnn_error **error);

/* Saves the present state, in place of any checkpoint at `path`. */
CLSNN_API clsnn_status clsnn_checkpoint(clsnn_simulation *simulation, const char *path,
                                        clsnn_error **error);

/* Takes a simulation from time 0 to the time and state of a checkpoint. It must have the same
 * model, with the same parameters set. This picks the device. */
CLSNN_API clsnn_status clsnn_resume(clsnn_simulation *simulation, const char *path,
                                    clsnn_error **error);

/* Values, between runs. A path names parameters or state, as in "pop[*]/v" or "ampa/tauDecay", or
 * a projection's "weight", "delay", "source" or "target". They come variant by variant. */

CLSNN_API clsnn_status clsnn_count(clsnn_simulation *simulation, const char *path, size_t *count,
                                   clsnn_error **error);
CLSNN_API clsnn_status clsnn_get(clsnn_simulation *simulation, const char *path, double *values,
                                 size_t count, clsnn_error **error);
/* `count` may be 1, for all. A state that is set at time 0 starts so after a reset too. */
CLSNN_API clsnn_status clsnn_set(clsnn_simulation *simulation, const char *path,
                                 const double *values, size_t count, clsnn_error **error);

/* Gives a population of spikeArrays these spikes, in any order, in place of those that it had. */
CLSNN_API clsnn_status clsnn_inject_spikes(clsnn_simulation *simulation, const char *population,
                                           const uint32_t *cells, const double *times, size_t count,
                                           clsnn_error **error);
/* Holds a current into each cell, or one into all. The first call for a population is at time 0. */
CLSNN_API clsnn_status clsnn_inject_currents(clsnn_simulation *simulation, const char *population,
                                             const double *amperes, size_t count,
                                             clsnn_error **error);

/* Facts about the model and its run. Those not known yet are 0 or "". */

typedef enum {
  CLSNN_DURATION,
  CLSNN_DT,
  CLSNN_RECORD_INTERVAL,
  CLSNN_CELLS,
  CLSNN_COMPARTMENTS,
  CLSNN_SYNAPSES,
  CLSNN_SPIKES,
  CLSNN_DEVICE_BYTES,
  CLSNN_LOAD_SECONDS,    /* reading and checking the model */
  CLSNN_COMPILE_SECONDS, /* opening the device, generating and compiling the kernel */
  CLSNN_BUILD_SECONDS,   /* making the initial state and connections, and moving them there */
  CLSNN_RUN_SECONDS,     /* stepping, with the recordings brought to the host */
  CLSNN_WRITE_SECONDS,   /* writing the results, while the device had nothing else to do */
  CLSNN_TIME,
  CLSNN_FIRST_ROW_TIME, /* of the latest run's traces */
  CLSNN_VARIANTS,
  CLSNN_START_TIME, /* that of the checkpoint which was resumed */
  CLSNN_RANKS,
  CLSNN_EXCHANGES,        /* between ranks, after epochs */
  CLSNN_EXCHANGE_SECONDS, /* the part of the stepping that this rank spent in those */
  CLSNN_RANK_CORES        /* its share of the host's; 0 without other ranks */
} clsnn_number;

typedef enum { CLSNN_DEVICE, CLSNN_PRECISION, CLSNN_METHOD, CLSNN_SEED } clsnn_text;

CLSNN_API double clsnn_get_number(const clsnn_simulation *simulation, clsnn_number which);
CLSNN_API const char *clsnn_get_text(const clsnn_simulation *simulation, clsnn_text which);

CLSNN_API size_t clsnn_population_count(const clsnn_simulation *simulation);
CLSNN_API const char *clsnn_population_id(const clsnn_simulation *simulation, size_t population);
CLSNN_API size_t clsnn_population_size(const clsnn_simulation *simulation, size_t population);
/* The ids of its cells, or NULL where those are 0, 1, 2, ... */
CLSNN_API const uint32_t *clsnn_population_ids(const clsnn_simulation *simulation,
                                               size_t population);
/* Mean spikes per cell and second, since CLSNN_START_TIME. */
CLSNN_API double clsnn_population_rate(const clsnn_simulation *simulation, size_t population);

/* The table of a sweep, by variant. After the last path comes "". Without variants, the seeds are
 * NULL. */
CLSNN_API const char *clsnn_swept_path(const clsnn_simulation *simulation, size_t index,
                                       const double **values);
CLSNN_API const uint64_t *clsnn_variant_seeds(const clsnn_simulation *simulation);

/* Each variant has all the traces in turn. */
CLSNN_API size_t clsnn_trace_count(const clsnn_simulation *simulation);
CLSNN_API const char *clsnn_trace_path(const clsnn_simulation *simulation, size_t trace);

/* The results of the latest run, if it wrote no files. They last until the next. */

/* Returns the number of rows, each of clsnn_trace_count() values. Row r is at the time
 * CLSNN_FIRST_ROW_TIME + r * CLSNN_RECORD_INTERVAL. */
CLSNN_API size_t clsnn_trace_values(const clsnn_simulation *simulation, const double **values);
/* Returns the number of a cell's spikes, whose times are in order. Later variants' cells follow. */
CLSNN_API size_t clsnn_spike_times(const clsnn_simulation *simulation, size_t population,
                                   size_t cell, const double **times);
/* Returns where each cell's spikes begin in `*times`, and where the last end; or NULL. */
CLSNN_API const size_t *clsnn_spike_starts(const clsnn_simulation *simulation, size_t population,
                                           size_t variant, const double **times);

/* Keeps those arrays until it is freed, also beyond the simulation. */
typedef struct clsnn_results clsnn_results;
CLSNN_API clsnn_results *clsnn_results_keep(const clsnn_simulation *simulation);
CLSNN_API void clsnn_results_free(clsnn_results *results);

/* Models that are written in GeNN's code snippets. Their values keep the model's own units. The
 * description is JSON, and docs/genn.md has its layout and the names of its arrays. */

typedef struct clsnn_genn clsnn_genn;

/* Checks the model, which needs no device. Of the options it takes "device" and "seed". */
CLSNN_API clsnn_status clsnn_genn_load(clsnn_genn **genn, const char *description,
                                       const clsnn_options *options, clsnn_error **error);
CLSNN_API void clsnn_genn_free(clsnn_genn *genn);

/* Gives sparse synapses their connections, in order of source: before the start, or in place of
 * those that they have. */
CLSNN_API clsnn_status clsnn_genn_connect(clsnn_genn *genn, const char *synapses,
                                          const uint32_t *sources, const uint32_t *targets,
                                          size_t count, clsnn_error **error);

/* Runs the initialisers. The events of the latest `recorded_steps` are kept from then on. */
CLSNN_API clsnn_status clsnn_genn_start(clsnn_genn *genn, uint32_t recorded_steps,
                                        clsnn_error **error);
CLSNN_API const char *clsnn_genn_device(const clsnn_genn *genn);

/* Gives an array's batches, slots and elements. They are 0 if the model has no use for it. */
CLSNN_API clsnn_status clsnn_genn_shape(clsnn_genn *genn, const char *array, size_t shape[3],
                                        clsnn_error **error);
CLSNN_API clsnn_status clsnn_genn_read(clsnn_genn *genn, const char *array, double *values,
                                       size_t count, clsnn_error **error);
/* An extra global parameter takes any count, also before the start. */
CLSNN_API clsnn_status clsnn_genn_write(clsnn_genn *genn, const char *array, const double *values,
                                        size_t count, clsnn_error **error);

/* Simulates until `steps` have been taken since the start. */
CLSNN_API clsnn_status clsnn_genn_run(clsnn_genn *genn, uint32_t steps, clsnn_progress progress,
                                      void *user, clsnn_error **error);
/* Runs the custom updates and custom connectivity updates of a group. */
CLSNN_API clsnn_status clsnn_genn_update(clsnn_genn *genn, const char *group, clsnn_error **error);

/* Sets aside the events that are kept. The two calls below give those. */
CLSNN_API void clsnn_genn_take_events(clsnn_genn *genn);
/* Returns their number. Each is a cell, counted on through the batches, and its step among those
 * that were taken, from 0. Either array may be NULL. */
CLSNN_API size_t clsnn_genn_events(const clsnn_genn *genn, const char *name, uint32_t *cells,
                                   uint32_t *steps);
/* Writes the spikes of the populations that record theirs, to the "output" of `options`, with its
 * "metadata" and "describe". */
CLSNN_API clsnn_status clsnn_genn_write_nwb(const clsnn_genn *genn, const clsnn_options *options,
                                            clsnn_error **error);

#ifdef __cplusplus
}
#endif
#endif
