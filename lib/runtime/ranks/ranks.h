/* The processes that run one simulation together, over MPI.
 *
 * All ranks make the same calls in the same order. One that fails need only return, as far as
 * ranks_conclude: that meets whichever call the others make next, and makes it fail alike. */
#pragma once

#include "lib/base/error.h"

#include <stdint.h>

/* Zeroed memory is a process on its own, for which the calls below do nothing. */
typedef struct {
  unsigned own, count;
  unsigned own_on_host, count_on_host;
  unsigned cores; /* its share of those that it may run on */
  unsigned host_cores;
  bool shares_failure; /* all ranks have the error that this one is returning with */
  struct Channel *channel;
} Ranks;

static inline bool ranks_are_several(const Ranks *ranks) {
  return ranks->count > 1;
}

/* `communicator` is what MPI_Comm_c2f gives. */
bool ranks_join(Ranks *ranks, int communicator, GError **error);
void ranks_leave(Ranks *ranks);

/* Fails if any rank has. */
bool ranks_meet(Ranks *ranks, GError **error);

/* Replaces `*value` by the least that any rank has. */
bool ranks_least(Ranks *ranks, int64_t *value, GError **error);

/* Fails unless all ranks have this value, which stands for their `what`. */
bool ranks_agree(Ranks *ranks, int64_t value, const char *what, GError **error);

/* Ends a call of the interface: if any rank has a `*failure`, all get that of the first. */
void ranks_conclude(Ranks *ranks, GError **failure);

/* Adds up the ranks' 64-bit words as integers, for rank 0 or for all. Where only one rank has a
 * word that is not 0, this gives its bits. */
bool ranks_add(Ranks *ranks, void *words, size_t count, bool for_all, GError **error);

/* Each rank has `*count` such words. This tells where its own begin among those of all ranks, and
 * replaces `*count` by their total. */
bool ranks_place(Ranks *ranks, size_t *count, size_t *first, GError **error);

/* Fills in the other ranks' words around a rank's own, after ranks_place. */
bool ranks_gather(Ranks *ranks, void *words, GError **error);
