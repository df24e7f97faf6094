/* In a build without MPI no channel can be opened, so none of its calls is reached. */
#include "lib/runtime/ranks/channel.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool ranks_join(Ranks *ranks, int communicator, GError **error) {
  return FAIL(error, ERROR_UNSUPPORTED, "this clsnn was built without MPI");
}

void ranks_leave(Ranks *ranks) {
}

void channel_broadcast(Channel *channel, unsigned from, void *bytes, size_t size) {
}
void channel_least(Channel *channel, int64_t *words, size_t count) {
}
void channel_add(Channel *channel, uint64_t *words, size_t count, bool for_all) {
}
void channel_gather(Channel *channel, void *words) {
}
void channel_send(Channel *channel, unsigned round, unsigned to, const void *words, size_t count) {
}
void channel_end_round(Channel *channel, unsigned round) {
}

size_t channel_place(Channel *channel, size_t count, size_t *first) {
  return count;
}

size_t channel_receive(Channel *channel, unsigned from, void *words, size_t room) {
  return 0;
}
