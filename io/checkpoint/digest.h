/* Short digests of the parts of a graph. They are stored, so the same part must keep its digest. */
#pragma once

#include "lib/graph/graph.h"

typedef uint64_t Digest;

void digest_whole(Digest *digest, uint64_t value);
void digest_real(Digest *digest, double value);

/* Either array may be nullptr. */
void digest_indices(Digest *digest, const uint32_t *values, size_t count);
void digest_reals(Digest *digest, const double *values, size_t count);

/* By mechanism, in `arena`. */
Digest *digests_of_equations(Arena *arena, const Graph *graph);

Digest digest_of_rule(const Rule *rule);
Digest digest_of_feed(const Feed *feed); /* but for a matrix's synapse, and the numbers in files */
Digest digest_of_cable(const Cable *cable);
