#include "io/nwb/units.h"

enum { SPIKES_PER_WRITE = 32 << 10 };

/* The columns other than the spike times, by train. */
typedef struct {
  const char **populations;
  int64_t *indices, *variants;
  double (*intervals)[2];
  uint64_t *interval_ends;
} Labels;

static bool make_labels(Arena *arena, const Recording *recording, Labels *labels, GError **error) {
  size_t count = recording->train_count;
  const char *what = "the NWB units";
  *labels = (Labels){arena_own(arena, try_alloc(count, sizeof(char *), what, error), g_free),
                     arena_own(arena, try_alloc(count, sizeof(int64_t), what, error), g_free),
                     arena_own(arena, try_alloc(count, sizeof(int64_t), what, error), g_free),
                     arena_own(arena, try_alloc(count, sizeof(double[2]), what, error), g_free),
                     arena_own(arena, try_alloc(count, sizeof(uint64_t), what, error), g_free)};
  if (!labels->populations || !labels->indices || !labels->variants || !labels->intervals ||
      !labels->interval_ends)
    return false;
  FOR_EACH (const TrainSet, set, recording->train_sets) {
    for (uint32_t i = 0, train = set->first_train; i < set->count; i++, train++) {
      labels->populations[train] = set->population;
      labels->indices[train] = set->ids ? set->ids[i] : i;
      labels->variants[train] =
          recording->seeds ? (int64_t)(train / (count / recording->variants)) : 0;
      labels->intervals[train][0] = recording->first_step * recording->dt;
      labels->intervals[train][1] = recording->steps * recording->dt;
      labels->interval_ends[train] = (uint64_t)train + 1;
    }
  }
  return true;
}

/* Returns where the spike times go. */
static uint64_t write_table(NwbWriter *writer, const Recording *recording, const Labels *labels,
                            const uint64_t *ends) {
  size_t count = recording->train_count;
  NwbColumn columns[] = {
      {"spike_times", "The times of the cell's spikes, in seconds.", H5T_NATIVE_DOUBLE,
       .shape = SHAPE_LIST(ends[count - 1]), .ends = ends},
      {"obs_intervals", "The simulated time, in seconds.", H5T_NATIVE_DOUBLE, labels->intervals,
       .shape = SHAPE_MATRIX(count, 2), .ends = labels->interval_ends},
      {"population", "The cell's population.", writer->text, .values = labels->populations},
      {"index", "The cell's index in its population.", H5T_NATIVE_INT64, .values = labels->indices},
      {"variant", "Its row in analysis/variants.", H5T_NATIVE_INT64, .values = labels->variants},
  };
  nwb_table(writer, &(NwbTable){"units", "The spikes of each recorded cell.", "Units", count,
                                columns, G_N_ELEMENTS(columns) - !recording->seeds});
  SCOPED_HID times = H5Dopen2(writer->disk.root, "units/spike_times", H5P_DEFAULT);
  nwb_attribute(writer, times, "resolution", H5T_NATIVE_DOUBLE, SHAPE_SCALAR, &recording->dt);
  return columns[0].offset;
}

static bool write_times(NwbWriter *writer, uint64_t offset, SpikeSorter *sorter, uint64_t total,
                        double dt, GError **error) {
  g_autofree uint32_t *steps = g_new(uint32_t, SPIKES_PER_WRITE);
  g_autofree double *times = g_new(double, SPIKES_PER_WRITE);
  for (uint64_t done = 0; done < total; done += SPIKES_PER_WRITE) {
    size_t count = MIN(total - done, SPIKES_PER_WRITE);
    if (!nwb_check(writer, error) || !spike_sorter_read(sorter, steps, count, error))
      return false;
    for (size_t i = 0; i < count; i++)
      times[i] = steps[i] * dt;
    disk_write(&writer->disk, offset + done * sizeof *times, times, count * sizeof *times);
  }
  return nwb_check(writer, error);
}

bool nwb_write_units(NwbWriter *writer, const Recording *recording, SpikeSorter *sorter,
                     GError **error) {
  g_autoptr(Arena) arena = arena_new();
  Labels labels;
  const uint64_t *ends = spike_sorter_finish(sorter, error);
  if (!ends || !make_labels(arena, recording, &labels, error))
    return false;
  uint64_t offset = write_table(writer, recording, &labels, ends);
  return write_times(writer, offset, sorter, ends[recording->train_count - 1], recording->dt,
                     error);
}
