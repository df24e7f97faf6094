#include "lib/runtime/ranks/relay.h"

#include "lib/runtime/column.h"
#include "lib/runtime/ranks/channel.h"

struct Relay {
  Engine *engine;
  const Ranks *ranks;
  Event *outboxes[ROUNDS];
  Event *guests; /* a mailbox: its head, and then the events */
  unsigned round;
  bool is_behind; /* the last round's events have not been received */

  Word *sent, *received; /* by link */
  uint32_t first, end;   /* the stretch of a published side that has all links */
  void *published;
};

static void widen(Relay *relay, const Links *links) {
  for (size_t i = 0; i < links->count; i++) {
    relay->first = MIN(relay->first, links->items[i].place);
    relay->end = MAX(relay->end, links->items[i].place + 1);
  }
}

Relay *relay_new(Engine *engine, const Ranks *ranks, GError **error) {
  const Program *program = engine->program;
  const Launch *launch = &program->launch;
  const size_t most = (size_t)launch->owners * launch->mailbox_size;
  const char *what = "the exchange between ranks";
  Relay *relay = g_new(Relay, 1);
  *relay = (Relay){
      engine,
      ranks,
      {try_alloc(most, sizeof(Event), what, error), try_alloc(most, sizeof(Event), what, error)},
      try_alloc(launch->guest_size, sizeof(Event), what, error),
      .sent = try_alloc(program->sent.count, sizeof(Word), what, error),
      try_alloc(program->received.count, sizeof(Word), what, error),
      launch->published_size,
      0,
      try_alloc(launch->published_size, program_real_size(program), what, error)};
  widen(relay, &program->sent);
  widen(relay, &program->received);
  if (*error)
    g_clear_pointer(&relay, relay_free);
  return relay;
}

void relay_free(Relay *relay) {
  if (!relay)
    return;
  clFinish(relay->engine->queue); /* it may still be reading from here */
  for (int round = 0; round < ROUNDS; round++)
    g_free(relay->outboxes[round]);
  g_free(relay->guests);
  g_free(relay->sent);
  g_free(relay->received);
  g_free(relay->published);
  g_free(relay);
}

Event *relay_outbox(Relay *relay) {
  channel_end_round(relay->ranks->channel, relay->round);
  return relay->outboxes[relay->round];
}

static void receive_events(Relay *relay) {
  const Ranks *ranks = relay->ranks;
  const uint32_t room = relay->engine->program->launch.guest_size - 1;
  uint32_t *count = &relay->guests->source;
  for (unsigned i = 1; i < ranks->count; i++)
    *count +=
        (uint32_t)channel_receive(ranks->channel, (ranks->own + ranks->count - i) % ranks->count,
                                  relay->guests + 1 + *count, room - *count);
}

/* Where the delays allow, events have the whole of the next epoch to arrive. */
static void trade_events(Relay *relay, size_t count, bool is_last) {
  const Ranks *ranks = relay->ranks;
  for (unsigned i = 1; i < ranks->count; i++)
    channel_send(ranks->channel, relay->round, (ranks->own + i) % ranks->count,
                 relay->outboxes[relay->round], count);
  *relay->guests = (Event){0, engine_step(relay->engine)};
  if (relay->is_behind)
    receive_events(relay);
  relay->is_behind = relay->engine->program->overlaps && !is_last;
  if (!relay->is_behind)
    receive_events(relay);
}

/* How many links from `first` on have one rank. */
static size_t run_length(const Links *links, size_t first) {
  size_t end = first;
  while (end < links->count && links->items[end].rank == links->items[first].rank)
    end++;
  return end - first;
}

static void trade_values(Relay *relay) {
  const Program *program = relay->engine->program;
  const Links *sent = &program->sent, *received = &program->received;
  Channel *channel = relay->ranks->channel;
  for (size_t i = 0; i < sent->count; i++)
    relay->sent[i].real = program_real(program, relay->published, sent->items[i].place);
  for (size_t i = 0, count = 0; i < sent->count; i += count)
    channel_send(channel, relay->round, sent->items[i].rank, relay->sent + i,
                 count = run_length(sent, i));
  for (size_t i = 0, count = 0; i < received->count; i += count)
    channel_receive(channel, received->items[i].rank, relay->received + i,
                    count = run_length(received, i));
  for (size_t i = 0; i < received->count; i++)
    number_put(relay->published, received->items[i].place, program->single_precision, false,
               relay->received[i].real);
}

/* Only queues it. */
static cl_int move_published(const Relay *relay, uint32_t step, bool to_device) {
  const Engine *engine = relay->engine;
  const Launch *launch = &engine->program->launch;
  if (relay->end == 0)
    return CL_SUCCESS;
  const size_t real = program_real_size(engine->program), size = (relay->end - relay->first) * real;
  const size_t side = launch->published + (size_t)(step % 2) * launch->published_size;
  const size_t offset = (side + relay->first) * real;
  char *values = (char *)relay->published + relay->first * real;
  cl_mem reals = engine->buffers[BUFFER_REALS];
  return to_device
             ? clEnqueueWriteBuffer(engine->queue, reals, CL_FALSE, offset, size, values, 0, 0, 0)
             : clEnqueueReadBuffer(engine->queue, reals, CL_FALSE, offset, size, values, 0, 0, 0);
}

bool relay_ask(Relay *relay, uint32_t step, GError **error) {
  return opencl_ok(move_published(relay, step, false), "exchanging with other ranks", error);
}

static cl_int post_guests(const Relay *relay) {
  const Engine *engine = relay->engine;
  const Launch *launch = &engine->program->launch;
  if (launch->guest_size == 0)
    return CL_SUCCESS;
  const uint32_t turns = engine->program->lessons > 0 ? launch->turns : 2;
  const size_t box =
      mailbox_at(launch, (engine->progress->turn + turns - 1) % turns, launch->owners);
  return clEnqueueWriteBuffer(engine->queue, engine->buffers[BUFFER_MAIL], CL_FALSE,
                              box * sizeof(Event), (1 + relay->guests->source) * sizeof(Event),
                              relay->guests, 0, nullptr, nullptr);
}

bool relay_pass(Relay *relay, size_t count, bool is_last, bool has_failed, GError **error) {
  if (relay->engine->program->launch.guest_size > 0)
    trade_events(relay, count, is_last);
  trade_values(relay);
  for (unsigned round = 0; round < ROUNDS && !relay->is_behind; round++)
    channel_end_round(relay->ranks->channel, round);
  relay->round = (relay->round + 1) % ROUNDS;
  return !has_failed &&
         opencl_ok(post_guests(relay) | move_published(relay, engine_step(relay->engine), true),
                   "exchanging with other ranks", error);
}
