/* Sums the integer weights of active inputs. A target's weights are in planes of one bit each, so a
 * sum is a count of bits for each plane. A chunk is STRIP words of inputs, or so many of each
 * plane.
 */

#ifndef BIT_LANES
#if GPU
#define BIT_LANES 1
typedef uint Bits;

INLINE Bits count_active(global const uint *weights, global const uint *active) {
  return popcount(*weights & *active);
}
#else
#define BIT_LANES (STRIP / 2)
typedef uint16 Bits;

INLINE Bits count_in_fours(Bits bits) {
  const Bits pairs = bits - (bits >> 1 & 0x55555555U);
  return (pairs & 0x33333333U) + (pairs >> 2 & 0x33333333U);
}

/* PoCL's popcount takes a vector apart. */
INLINE Bits count_active(global const uint *weights, global const uint *active) {
  global const Bits *a = (global const Bits *)weights, *b = (global const Bits *)active;
  const Bits fours = count_in_fours(a[0] & b[0]) + count_in_fours(a[1] & b[1]);
  return ((fours & 0x0F0F0F0FU) + (fours >> 4 & 0x0F0F0F0FU)) * 0x01010101U >> 24;
}
#endif
#endif

/* Modulo 2^32, in which the sign's plane counts as negative. */
INLINE Bits FEED(weigh)(global const uint *weights, global const uint *active, uint chunks) {
  Bits total = 0;
  for (uint chunk = 0; chunk < chunks; chunk++, active += STRIP) {
    UNROLLED for (int plane = 0; plane < PLANES; plane++, weights += STRIP) {
      const Bits worth = count_active(weights, active) << plane;
      ask_for_strip(weights + BYTES_AHEAD / sizeof(uint));
      total += plane < PLANES - 1 ? worth : -worth;
    }
  }
  return total;
}

FEED_KERNEL(sum) {
  OPEN_FEED
  const bool is_on = is_in_span(conduit.first, conduit.end, self->launch.until);
  const uint chunks = conduit.degree;
  const real unit = self->reals[conduit.constants];
  global const uint *row = REGION(uint, NUMBER, REGION_REEL) +
                           (is_on ? row_in_reel(CONDUIT(NUMBER), self->launch.until) : 0) +
                           STRIP_LANE;
  local uint *lanes = (local uint *)scratch;
  EACH_OF_SHARE(index, 0, (conduit.own_count - 1) / SLICES + 1) {
    const size_t own = min(index * SLICES + SLICE, conduit.own_count - 1);
    const size_t target = conduit.first_own + own;
    union {
      Bits all;
      uint at[BIT_LANES];
    } total = {FEED(weigh)(
        REGION(uint, NUMBER, REGION_SYNAPSES) + own * chunks * (PLANES * STRIP) + STRIP_LANE,
        row + (SHARES_INPUTS ? 0 : target * chunks * STRIP), is_on ? chunks : 0)};
#if GPU
    lanes[get_local_id(0)] = total.all;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 1; STRIP_LANE == 0 && i < STRIP; i++)
      total.all += lanes[get_local_id(0) + i];
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    UNROLLED for (uint i = 1; i < BIT_LANES; i++) total.at[0] += total.at[i];
    if (STRIP_LANE == 0 && index * SLICES + SLICE == own)
      self->reals[conduit.results + target] = unit * (real)as_int(total.at[0]);
  }
}

#if PACKS
FEED_KERNEL(pack) {
  OPEN_FEED
  global const real *shown = PUBLISHED(self->launch.until - 1) + conduit.reads[0];
  for (uint word = CREW_ITEM; word <= (conduit.sources - 1) / 32; word += CREW_ITEMS) {
    uint bits = 0;
    for (uint i = 0, count = min(conduit.sources - word * 32, 32U); i < count; i++)
      bits |= (uint)(shown[word * 32 + i] != 0) << BIT_OF_INPUT(i);
    REGION(uint, NUMBER, REGION_REEL)[word] = bits;
  }
}
#endif
