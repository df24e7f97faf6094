/* clsnn: runs NeuroML and LEMS models on OpenCL devices.
 *
 * The library keeps no global state, and never prints or exits. A handle is used by one thread at
 * a time. A returned string or array belongs to the handle that gave it. All values are in SI
 * units.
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

/* Reads and checks a LEMS, .nml or .nml.h5 file. It needs no device. `options` may be NULL. */
CLSNN_API clsnn_status clsnn_load(clsnn_simulation **simulation, const char *path,
                                  const clsnn_options *options, clsnn_error **error);
CLSNN_API void clsnn_free(clsnn_simulation *simulation);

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

/* Simulates the whole duration, once. `progress` may be NULL. */
CLSNN_API clsnn_status clsnn_run(clsnn_simulation *simulation, clsnn_progress progress, void *user,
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
  CLSNN_WRITE_SECONDS    /* writing the results, while the device had nothing else to do */
} clsnn_number;

typedef enum { CLSNN_DEVICE, CLSNN_PRECISION, CLSNN_METHOD, CLSNN_SEED } clsnn_text;

CLSNN_API double clsnn_get_number(const clsnn_simulation *simulation, clsnn_number which);
CLSNN_API const char *clsnn_get_text(const clsnn_simulation *simulation, clsnn_text which);

CLSNN_API size_t clsnn_population_count(const clsnn_simulation *simulation);
CLSNN_API const char *clsnn_population_id(const clsnn_simulation *simulation, size_t population);
CLSNN_API size_t clsnn_population_size(const clsnn_simulation *simulation, size_t population);
/* Mean spikes per cell and second. */
CLSNN_API double clsnn_population_rate(const clsnn_simulation *simulation, size_t population);

CLSNN_API size_t clsnn_trace_count(const clsnn_simulation *simulation);
CLSNN_API const char *clsnn_trace_path(const clsnn_simulation *simulation, size_t trace);

/* Results kept in memory. Each returns a count, which is 0 after a run that wrote files. */

/* `*values` gets rows x clsnn_trace_count() numbers; row r is at time r * CLSNN_RECORD_INTERVAL. */
CLSNN_API size_t clsnn_trace_values(const clsnn_simulation *simulation, const double **values);
/* `*times` gets the spike times of one cell, in order. */
CLSNN_API size_t clsnn_spike_times(const clsnn_simulation *simulation, size_t population,
                                   size_t cell, const double **times);

#ifdef __cplusplus
}
#endif
#endif
