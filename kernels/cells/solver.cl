/* Solves a forest for its voltages, at the current vector width. Each node has an admittance to
 * ground, a current, and a link to its parent, whose conductance gives way to the node's voltage.
 * Taking out a node leaves an equivalent circuit, and takes no subtraction. The nodes of one round
 * share no neighbour, so the order of all sums is fixed. */

#ifndef NODE
enum { ADMITTANCES, CURRENTS, LINKS };
#define NODE(array, node)                                                                          \
  (*(NODE_SPACE vreal *)(self->nodes + (array) * self->launch.most_nodes + (node)))
#if GPU
#define ITEM ((uint)get_local_id(0))
#define TOGETHER() barrier(LOCAL_NODES ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE)
#else
#define ITEM 0
#define TOGETHER()
#endif
#endif

/* Leaves the node the coefficients of its voltage in those of its neighbours. */
INLINE void V(eliminate)(const Owner *self, Elimination e) {
  const vreal admittance = NODE(ADMITTANCES, e.node), current = NODE(CURRENTS, e.node);
  const vreal above = NODE(LINKS, e.node), below = e.child != e.node ? NODE(LINKS, e.child) : R(0);
  const vreal inverse = R(1) / (admittance + above + below);
  const vreal up = above * inverse, down = below * inverse;
  NODE(ADMITTANCES, e.parent) = FMA(up, admittance, NODE(ADMITTANCES, e.parent));
  NODE(CURRENTS, e.parent) = FMA(up, current, NODE(CURRENTS, e.parent));
  if (e.child != e.node) {
    NODE(ADMITTANCES, e.child) = FMA(down, admittance, NODE(ADMITTANCES, e.child));
    NODE(CURRENTS, e.child) = FMA(down, current, NODE(CURRENTS, e.child));
    NODE(LINKS, e.child) = up * below;
  }
  NODE(CURRENTS, e.node) = current * inverse;
  NODE(ADMITTANCES, e.node) = up;
  NODE(LINKS, e.node) = down;
}

INLINE void V(substitute)(const Owner *self, Elimination e) {
  const vreal voltage =
      FMA(NODE(ADMITTANCES, e.node), NODE(LINKS, e.parent), NODE(CURRENTS, e.node));
  NODE(LINKS, e.node) =
      e.child != e.node ? FMA(NODE(LINKS, e.node), NODE(LINKS, e.child), voltage) : voltage;
}

/* A CPU has the cells of a forest in the lanes of its vectors, and a GPU in neighbouring
 * work-items. */
INLINE void V(run_round)(const Owner *self, const Forest *forest, uint round, bool is_back) {
  global const uint *bounds = self->words + forest->rounds + round;
  global const Elimination *eliminations =
      (global const Elimination *)(self->words + forest->rounds + forest->round_count + 1);
  const uint bits = GPU ? forest->breadth_bits : 0;
  ROLLED for (uint i = (bounds[0] << bits) + ITEM, end = bounds[1] << bits; i < end;
              i += GROUP_SIZE) {
    const Elimination first = eliminations[i >> bits];
    const uint cell = i & ((1U << bits) - 1);
    const Elimination e = {first.node + cell, first.parent + cell, first.child + cell};
    if (is_back)
      V(substitute)(self, e);
    else
      V(eliminate)(self, e);
  }
  TOGETHER();
}

RARE void V(solve)(const Owner *restrict self, const Forest *restrict forest) {
  TOGETHER();
  for (uint i = ITEM; i < forest->nodes; i += GROUP_SIZE)
    self->nodes[LINKS * self->launch.most_nodes + i] = self->reals[forest->conductances + i];
  for (uint i = forest->first_branch_point + ITEM * WIDTH; i < forest->nodes;
       i += GROUP_SIZE * WIDTH)
    NODE(ADMITTANCES, i) = NODE(CURRENTS, i) = R(0);
  TOGETHER();
  ROLLED for (uint round = 0; round < forest->round_count; round++)
      V(run_round)(self, forest, round, false);
  ROLLED for (uint round = forest->round_count; round-- > 0;)
      V(run_round)(self, forest, round, true);
}
