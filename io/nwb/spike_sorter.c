/* Each batch of spikes is counted into a run of words: for every train its number of spikes, then
 * their steps. Reading takes one train from each run in turn, so nothing is ever compared. */
#include "io/nwb/spike_sorter.h"

#include "io/files/transfer.h"

#include <string.h>
#include <unistd.h>

enum { SMALLEST_WINDOW = 1024 };

typedef struct {
  const uint32_t *next, *end; /* its words in memory */
  uint32_t *window;
  uint64_t offset, words_left; /* its words in the spool */
} Run;

struct SpikeSorter {
  const StagedFile *output;
  uint32_t trains, batch_size, held;
  Spike *batch;
  uint32_t *cursors; /* by train */
  uint64_t *totals;  /* by train */
  uint32_t *words;   /* the latest run, which is never spooled if it is the last */
  GArray *runs;
  int spool;
  uint64_t spool_size;

  uint32_t *windows;
  size_t window_size;
  unsigned current_run;
  uint32_t steps_left; /* of the current train in the current run */
};

SpikeSorter *spike_sorter_new(uint32_t trains, uint32_t batch_size, const StagedFile *output,
                              GError **error) {
  const char *what = "sorting spikes";
  SpikeSorter *sorter = g_new(SpikeSorter, 1);
  *sorter = (SpikeSorter){
      .output = output,
      .trains = trains,
      .batch_size = batch_size,
      .batch = try_alloc(batch_size, sizeof(Spike), what, error),
      .cursors = try_alloc(trains, sizeof(uint32_t), what, error),
      .totals = try_alloc(trains, sizeof(uint64_t), what, error),
      .words = try_alloc((size_t)trains + batch_size, sizeof(uint32_t), what, error),
      .runs = g_array_new(FALSE, FALSE, sizeof(Run)),
      .spool = -1,
  };
  if (sorter->batch && sorter->cursors && sorter->totals && sorter->words)
    return sorter;
  spike_sorter_free(sorter);
  return nullptr;
}

void spike_sorter_free(SpikeSorter *sorter) {
  if (!sorter)
    return;
  if (sorter->spool >= 0)
    close(sorter->spool);
  g_free(sorter->batch);
  g_free(sorter->cursors);
  g_free(sorter->totals);
  g_free(sorter->words);
  g_free(sorter->windows);
  g_array_unref(sorter->runs);
  g_free(sorter);
}

/* Empties the batch into `words`, and returns how many it filled. */
static uint32_t sort_batch(SpikeSorter *sorter) {
  const Spike *spikes = sorter->batch;
  uint32_t *cursors = sorter->cursors, *words = sorter->words;
  uint32_t count = sorter->held, size = 0;
  memset(cursors, 0, sorter->trains * sizeof *cursors);
  for (uint32_t i = 0; i < count; i++)
    cursors[spikes[i].train]++;
  for (uint32_t train = 0; train < sorter->trains; train++) {
    uint32_t length = cursors[train];
    sorter->totals[train] += length;
    words[size++] = length;
    cursors[train] = size;
    size += length;
  }
  for (uint32_t i = 0; i < count; i++)
    words[cursors[spikes[i].train]++] = spikes[i].step;
  sorter->held = 0;
  return size;
}

static bool spool_batch(SpikeSorter *sorter, GError **error) {
  if (sorter->spool < 0)
    sorter->spool = staged_file_scratch(sorter->output, error);
  if (sorter->spool < 0)
    return false;
  Run run = {.offset = sorter->spool_size, .words_left = sort_batch(sorter)};
  size_t size = run.words_left * sizeof(uint32_t);
  g_array_append_val(sorter->runs, run);
  sorter->spool_size += size;
  return write_at(sorter->spool, run.offset, sorter->words, size) ||
         staged_file_fail_errno(sorter->output, error);
}

bool spike_sorter_add(SpikeSorter *sorter, const Spike *spikes, size_t count, GError **error) {
  for (size_t done = 0; done < count;) {
    if (sorter->held == sorter->batch_size && !spool_batch(sorter, error))
      return false;
    uint32_t taken = (uint32_t)MIN(count - done, sorter->batch_size - sorter->held);
    memcpy(sorter->batch + sorter->held, spikes + done, taken * sizeof *spikes);
    sorter->held += taken;
    done += taken;
  }
  return true;
}

/* The spooled runs share some of the memory that the batch had. */
static bool allocate_windows(SpikeSorter *sorter, GError **error) {
  size_t count = sorter->runs->len;
  sorter->window_size = MAX(sorter->batch_size / 8 / MAX(count, 1), SMALLEST_WINDOW);
  sorter->windows =
      try_alloc(count * sorter->window_size, sizeof(uint32_t), "merging spikes", error);
  for (size_t i = 0; sorter->windows && i < count; i++)
    g_array_index(sorter->runs, Run, i).window = sorter->windows + i * sorter->window_size;
  return sorter->windows != nullptr;
}

const uint64_t *spike_sorter_finish(SpikeSorter *sorter, GError **error) {
  Run last = {.next = sorter->words, .end = sorter->words + sort_batch(sorter)};
  g_clear_pointer(&sorter->batch, g_free);
  if (!allocate_windows(sorter, error))
    return nullptr;
  sorter->current_run = sorter->runs->len; /* so that reading starts by moving on to the first */
  g_array_append_val(sorter->runs, last);
  for (uint32_t train = 1; train < sorter->trains; train++)
    sorter->totals[train] += sorter->totals[train - 1];
  return sorter->totals;
}

static bool refill(const SpikeSorter *sorter, Run *run, GError **error) {
  size_t count = MIN(run->words_left, sorter->window_size);
  if (!read_at(sorter->spool, run->offset, run->window, count * sizeof(uint32_t)))
    return staged_file_fail_errno(sorter->output, error);
  run->offset += count * sizeof(uint32_t);
  run->words_left -= count;
  run->next = run->window;
  run->end = run->window + count;
  return true;
}

bool spike_sorter_read(SpikeSorter *sorter, uint32_t *steps, size_t count, GError **error) {
  for (size_t done = 0; done < count;) {
    if (sorter->steps_left == 0 && ++sorter->current_run == sorter->runs->len)
      sorter->current_run = 0;
    Run *run = &g_array_index(sorter->runs, Run, sorter->current_run);
    if (run->next == run->end && !refill(sorter, run, error))
      return false;
    if (sorter->steps_left == 0)
      sorter->steps_left = *run->next++;
    size_t available = MIN((size_t)(run->end - run->next), sorter->steps_left);
    size_t taken = MIN(available, count - done);
    memcpy(steps + done, run->next, taken * sizeof *steps);
    run->next += taken;
    sorter->steps_left -= (uint32_t)taken;
    done += taken;
  }
  return true;
}
