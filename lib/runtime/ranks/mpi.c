#include "lib/runtime/ranks/channel.h"

#include <mpi.h>
#include <sched.h>
#include <string.h>

struct Channel {
  MPI_Comm all; /* a copy, so that the host's own messages cannot mix with ours */
  int own, count;
  int *counts, *firsts;  /* by rank, from the latest channel_place */
  GArray *sends[ROUNDS]; /* MPI_Request */
};

static bool is_running(void) {
  int has_begun = 0, has_ended = 0;
  MPI_Initialized(&has_begun);
  MPI_Finalized(&has_ended);
  return has_begun && !has_ended;
}

static void find_place(MPI_Comm communicator, unsigned *own, unsigned *count) {
  MPI_Comm_rank(communicator, (int *)own);
  MPI_Comm_size(communicator, (int *)count);
}

/* A launcher may bind each rank to its own cores, to those of a socket, or to none. */
static unsigned share_of_cores(MPI_Comm host) {
  cpu_set_t allowed = {};
  int users[CPU_SETSIZE];
  double share = 0;
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (int core = 0; core < CPU_SETSIZE; core++)
    users[core] = CPU_ISSET(core, &allowed) != 0;
  MPI_Allreduce(MPI_IN_PLACE, users, CPU_SETSIZE, MPI_INT, MPI_SUM, host);
  for (int core = 0; core < CPU_SETSIZE; core++)
    share += CPU_ISSET(core, &allowed) ? 1.0 / users[core] : 0;
  return MAX((unsigned)(share + 0.01), 1);
}

/* Those that a process which is not bound would have: the system trims the set that it is asked
 * for. */
static unsigned cores_of_host(void) {
  cpu_set_t own = {}, all;
  memset(&all, 0xFF, sizeof all);
  sched_getaffinity(0, sizeof own, &own);
  sched_setaffinity(0, sizeof all, &all);
  sched_getaffinity(0, sizeof all, &all);
  sched_setaffinity(0, sizeof own, &own);
  return (unsigned)CPU_COUNT(&all);
}

bool ranks_join(Ranks *ranks, int communicator, GError **error) {
  if (!is_running())
    return FAIL(error, ERROR_ARGUMENT, "a communicator needs MPI to be initialised");
  MPI_Comm given = MPI_Comm_f2c(communicator), host = MPI_COMM_NULL;
  if (given == MPI_COMM_NULL || !given)
    return FAIL(error, ERROR_ARGUMENT, "%d is no communicator", communicator);
  Channel *channel = ranks->channel = g_new0(Channel, 1);
  MPI_Comm_dup(given, &channel->all);
  MPI_Comm_set_errhandler(channel->all, MPI_ERRORS_ARE_FATAL);
  find_place(channel->all, &ranks->own, &ranks->count);
  MPI_Comm_split_type(channel->all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  find_place(host, &ranks->own_on_host, &ranks->count_on_host);
  ranks->cores = share_of_cores(host);
  ranks->host_cores = cores_of_host();
  MPI_Comm_free(&host);
  channel->own = (int)ranks->own;
  channel->count = (int)ranks->count;
  channel->counts = g_new(int, ranks->count);
  channel->firsts = g_new(int, ranks->count);
  for (int round = 0; round < ROUNDS; round++)
    channel->sends[round] = g_array_new(FALSE, FALSE, sizeof(MPI_Request));
  return true;
}

void ranks_leave(Ranks *ranks) {
  g_autofree Channel *channel = g_steal_pointer(&ranks->channel);
  if (!channel)
    return;
  if (is_running())
    MPI_Comm_free(&channel->all);
  g_free(channel->counts);
  g_free(channel->firsts);
  for (int round = 0; round < ROUNDS; round++)
    g_array_unref(channel->sends[round]);
}

void channel_broadcast(Channel *channel, unsigned from, void *bytes, size_t size) {
  MPI_Bcast(bytes, (int)size, MPI_BYTE, (int)from, channel->all);
}

void channel_least(Channel *channel, int64_t *words, size_t count) {
  MPI_Allreduce(MPI_IN_PLACE, words, (int)count, MPI_INT64_T, MPI_MIN, channel->all);
}

void channel_add(Channel *channel, uint64_t *words, size_t count, bool for_all) {
  if (for_all)
    MPI_Allreduce(MPI_IN_PLACE, words, (int)count, MPI_UINT64_T, MPI_SUM, channel->all);
  else if (channel->own == 0)
    MPI_Reduce(MPI_IN_PLACE, words, (int)count, MPI_UINT64_T, MPI_SUM, 0, channel->all);
  else
    MPI_Reduce(words, nullptr, (int)count, MPI_UINT64_T, MPI_SUM, 0, channel->all);
}

size_t channel_place(Channel *channel, size_t count, size_t *first) {
  const int own = (int)MIN(count, INT32_MAX);
  size_t total = 0;
  MPI_Allgather(&own, 1, MPI_INT, channel->counts, 1, MPI_INT, channel->all);
  for (int rank = 0; rank < channel->count; total += (size_t)channel->counts[rank++])
    channel->firsts[rank] = (int)total;
  *first = (size_t)channel->firsts[channel->own];
  return total;
}

void channel_gather(Channel *channel, void *words) {
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, words, channel->counts, channel->firsts,
                 MPI_UINT64_T, channel->all);
}

void channel_send(Channel *channel, unsigned round, unsigned to, const void *words, size_t count) {
  GArray *sends = g_array_set_size(channel->sends[round], channel->sends[round]->len + 1);
  MPI_Isend(words, (int)count, MPI_UINT64_T, (int)to, 0, channel->all,
            &g_array_index(sends, MPI_Request, sends->len - 1));
}

size_t channel_receive(Channel *channel, unsigned from, void *words, size_t room) {
  MPI_Status status;
  int count = 0;
  MPI_Recv(words, (int)room, MPI_UINT64_T, (int)from, 0, channel->all, &status);
  MPI_Get_count(&status, MPI_UINT64_T, &count);
  return (size_t)count;
}

void channel_end_round(Channel *channel, unsigned round) {
  GArray *sends = channel->sends[round];
  for (unsigned i = 0; i < sends->len; i++)
    MPI_Wait(&g_array_index(sends, MPI_Request, i), MPI_STATUS_IGNORE);
  g_array_set_size(sends, 0);
}
