/* Groups spikes by train in linear time, in memory that does not grow with their number. */
#pragma once

#include "io/files/staged_file.h"
#include "lib/runtime/sink.h"

typedef struct SpikeSorter SpikeSorter;

/* Holds `batch_size` spikes; more go to a scratch file beside `output`. Time is linear as long as
 * `batch_size` is at least `trains`. */
SpikeSorter *spike_sorter_new(uint32_t trains, uint32_t batch_size, const StagedFile *output,
                              GError **error);
void spike_sorter_free(SpikeSorter *sorter);

bool spike_sorter_add(SpikeSorter *sorter, const Spike *spikes, size_t count, GError **error);

/* Ends the adding. Returns how many spikes there are up to the end of each train, or nullptr. */
const uint64_t *spike_sorter_finish(SpikeSorter *sorter, GError **error);

/* Gives the steps of the next `count` spikes: train by train, each in the order of adding. */
bool spike_sorter_read(SpikeSorter *sorter, uint32_t *steps, size_t count, GError **error);
