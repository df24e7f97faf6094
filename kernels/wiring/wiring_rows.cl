/* Where drawn connections go on the device: into the row of their source and their target's owner.
 * They are drawn twice, first to count each row and then to fill it. The order within a row varies,
 * which sums in fixed point do not notice. Those of a regenerated bundle are drawn again at each
 * event, and go straight to their inputs. */

#define GLOBAL global

enum { PASS_COUNTS, PASS_FILLS, PASS_DELIVERS };

typedef struct {
  uint pass;
  const Job *job;
  const Bundle *bundle;
  global const long *tables;
  global const Share *shares;
  global uchar *store;
  uint parts;
  ulong count; /* of connections so far, or of the events that are delivered */
  uint owner;  /* that delivers */
  Inlet inlet;
} Destination;

INLINE void store_synapse(Destination *to, size_t row, uint target, long weight) {
  const Bundle *bundle = to->bundle;
  const uint index = atomic_inc((global uint *)to->store + row + 1);
  if (to->pass != PASS_FILLS)
    return;
  if (bundle->is_short)
    ((global ushort *)(to->store + bundle->targets))[index] = (ushort)target;
  else
    ((global uint *)(to->store + bundle->targets))[index] = target;
  if (bundle->has_weights)
    ((global sum *)(to->store + bundle->weights))[index] = (sum)weight;
}

INLINE void connect_cells(Destination *to, uint source, uint target, long weight, uint delay) {
  const Job *job = to->job;
  const Bundle *bundle = to->bundle;
  delay = max(delay + job->extra_delay, bundle->least_delay);
  if (source - job->first_taken >= job->taken)
    return;
  const ulong place = to->tables[job->places + target];
  if (place == (ulong)ELSEWHERE)
    return;
  to->count += to->pass != PASS_DELIVERS;
  if (delay > job->longest_delay) /* it outlasts the run */
    return;
  const uint owner = PUSHES ? 0 : (uint)(place >> 32), input = (uint)place;
  const Address address =
      address_in(bundle, job->source_origin + source, delay, input, to->shares[owner].input_count);
  const size_t row = (size_t)address.source * to->parts + owner;
  if (to->pass == PASS_DELIVERS) {
    if (owner == to->owner)
      add_input(to->inlet, address.target, (sum)to->count * (sum)weight);
    return;
  }
  const uint bit = input - bundle->first_input;

  if (bundle->form == BUNDLE_ROWS)
    store_synapse(to, row, address.target, weight);
  else if (bundle->form == BUNDLE_MASKS)
    atomic_or((global uint *)to->store + row * (bundle->mask_size / 32) + bit / 32, 1U << bit % 32);
}
