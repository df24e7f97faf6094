/* The calls of MPI that ranks need. Words have 64 bits. A failure within MPI ends the job. */
#pragma once

#include "lib/runtime/ranks/ranks.h"

typedef struct Channel Channel;

void channel_broadcast(Channel *channel, unsigned from, void *bytes, size_t size);

/* These work in place. See ranks.h. */
void channel_least(Channel *channel, int64_t *words, size_t count);
void channel_add(Channel *channel, uint64_t *words, size_t count, bool for_all);
size_t channel_place(Channel *channel, size_t count, size_t *first);
void channel_gather(Channel *channel, void *words);

/* Messages between two ranks keep their order. One that is sent in a round must stay in place until
 * that round is ended. */
enum { ROUNDS = 2 };
void channel_send(Channel *channel, unsigned round, unsigned to, const void *words, size_t count);
size_t channel_receive(Channel *channel, unsigned from, void *words, size_t room);
void channel_end_round(Channel *channel, unsigned round);
