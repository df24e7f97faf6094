#include "lib/runtime/ranks/ranks.h"

#include "lib/runtime/ranks/channel.h"

enum { LONGEST_MESSAGE = 4096 };

static void share_failure(Ranks *ranks, unsigned first, GError **failure) {
  struct {
    int code;
    char message[LONGEST_MESSAGE];
  } told = {};
  if (first == ranks->own && *failure) {
    told.code = (*failure)->code;
    g_strlcpy(told.message, (*failure)->message, sizeof told.message);
  }
  channel_broadcast(ranks->channel, first, &told, sizeof told);
  g_clear_error(failure);
  error_set(failure, told.code, NOWHERE, "%s", told.message);
  ranks->shares_failure = true;
}

bool ranks_least(Ranks *ranks, int64_t *value, GError **error) {
  if (!ranks_are_several(ranks))
    return true;
  if (ranks->shares_failure)
    return false;
  int64_t least[] = {*error ? ranks->own : ranks->count, *value};
  channel_least(ranks->channel, least, G_N_ELEMENTS(least));
  *value = least[1];
  if (least[0] < ranks->count)
    share_failure(ranks, (unsigned)least[0], error);
  return !ranks->shares_failure;
}

bool ranks_meet(Ranks *ranks, GError **error) {
  return ranks_least(ranks, &(int64_t){}, error);
}

bool ranks_agree(Ranks *ranks, int64_t value, const char *what, GError **error) {
  int64_t least = value, most = ~value;
  return ranks_least(ranks, &least, error) && ranks_least(ranks, &most, error) &&
         (least == ~most || FAIL(error, ERROR_ARGUMENT, "the ranks differ in their %s", what));
}

void ranks_conclude(Ranks *ranks, GError **failure) {
  ranks_meet(ranks, failure);
  ranks->shares_failure = false;
}

bool ranks_add(Ranks *ranks, void *words, size_t count, bool for_all, GError **error) {
  enum { MOST_AT_ONCE = 1 << 24 };
  if (!ranks_are_several(ranks))
    return true;
  if (!ranks_meet(ranks, error))
    return false;
  for (size_t done = 0; done < count; done += MOST_AT_ONCE)
    channel_add(ranks->channel, (uint64_t *)words + done, MIN(count - done, MOST_AT_ONCE), for_all);
  return true;
}

bool ranks_place(Ranks *ranks, size_t *count, size_t *first, GError **error) {
  *first = 0;
  if (!ranks_are_several(ranks))
    return true;
  if (!ranks_meet(ranks, error))
    return false;
  *count = channel_place(ranks->channel, *count, first);
  return *count < INT32_MAX ||
         FAIL(error, ERROR_UNSUPPORTED, "the ranks have over %d spikes in one batch", INT32_MAX);
}

bool ranks_gather(Ranks *ranks, void *words, GError **error) {
  if (!ranks_are_several(ranks))
    return true;
  if (!ranks_meet(ranks, error))
    return false;
  channel_gather(ranks->channel, words);
  return true;
}
