#include "io/nwb/spike_sorter.h"
#include "tests/unit/scratch.h"
#include "tests/unit/suites.h"

static const struct {
  uint32_t trains, batch_size, spikes;
} sizes[] = {
    {5, 100, 0},      {5, 100, 100},     {5, 100, 101},       {1, 7, 1000},
    {500, 500, 3000}, {2, 20000, 90000}, {3000, 4000, 30000},
};

/* Each spike's step is its place in the array. Odd trains stay silent. */
static Spike *random_spikes(uint32_t trains, uint32_t count) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Spike *spikes = ARENA_NEW(scratch_arena, Spike, count);
  for (uint32_t i = 0; i < count; i++)
    spikes[i] = (Spike){g_rand_int(random) % trains & ~1U, i};
  return spikes;
}

START_TEST(groups_by_train_in_order) {
  const uint32_t trains = sizes[_i].trains, count = sizes[_i].spikes, piece = 777;
  const Spike *spikes = random_spikes(trains, count);
  StagedFile output;
  ck_assert(staged_file_init(&output, "out.nwb", NOWHERE, nullptr));
  SpikeSorter *sorter = spike_sorter_new(trains, sizes[_i].batch_size, &output, nullptr);
  for (uint32_t done = 0; done < count; done += piece)
    ck_assert(spike_sorter_add(sorter, spikes + done, MIN(piece, count - done), nullptr));
  ck_assert_str_eq(folder_listing("."), "");

  const uint64_t *ends = spike_sorter_finish(sorter, nullptr);
  ck_assert_uint_eq(ends[trains - 1], count);
  uint32_t *steps = ARENA_NEW(scratch_arena, uint32_t, count);
  for (uint32_t done = 0; done < count; done += piece)
    ck_assert(spike_sorter_read(sorter, steps + done, MIN(piece, count - done), nullptr));
  for (uint64_t train = 0, start = 0; train < trains; start = ends[train++])
    for (uint64_t i = start; i < ends[train]; i++)
      if (spikes[steps[i]].train != train || (i > start && steps[i] <= steps[i - 1]))
        ck_abort_msg("spike %u is out of place", steps[i]);
  spike_sorter_free(sorter);
  staged_file_clear(&output);
}

START_TEST(a_full_spool_names_the_output) {
  g_autoptr(GError) error = nullptr;
  StagedFile output;
  ck_assert(staged_file_init(&output, "out.nwb", NOWHERE, nullptr));
  SpikeSorter *sorter = spike_sorter_new(10, 1000, &output, nullptr);
  limit_file_size(20000);
  ck_assert(!spike_sorter_add(sorter, random_spikes(10, 10000), 10000, &error));
  ck_assert_str_eq(error->message, "cannot write 'out.nwb': File too large");
  spike_sorter_free(sorter);
  staged_file_clear(&output);
}

Suite *spike_sorter_suite(void) {
  TCase *tests = scratch_case();
  tcase_add_loop_test(tests, groups_by_train_in_order, 0, G_N_ELEMENTS(sizes));
  tcase_add_test(tests, a_full_spool_names_the_output);
  return suite_of("spike_sorter", tests);
}
