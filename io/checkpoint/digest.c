#include "io/checkpoint/digest.h"

#include <string.h>

void digest_whole(Digest *digest, uint64_t value) {
  const uint64_t mixed = ((*digest + 0x9E3779B97F4A7C15U) ^ value) * 0xBF58476D1CE4E5B9U;
  *digest = mixed ^ mixed >> 31;
}

void digest_real(Digest *digest, double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  digest_whole(digest, bits);
}

void digest_indices(Digest *digest, const uint32_t *values, size_t count) {
  for (size_t i = 0; values && i < count; i++)
    digest_whole(digest, values[i]);
}

void digest_reals(Digest *digest, const double *values, size_t count) {
  for (size_t i = 0; values && i < count; i++)
    digest_real(digest, values[i]);
}

static void digest_wholes(Digest *digest, const int64_t *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    digest_whole(digest, (uint64_t)values[i]);
}

#define DIGEST_ALL(digest, ...)                                                                    \
  digest_wholes(digest, (int64_t[]){__VA_ARGS__}, G_N_ELEMENTS(((int64_t[]){__VA_ARGS__})))

/* An operation counts by its place here, which new ones in the midst of Op do not move. */
static size_t number_of(Op op) {
  static const Op known[] = {
      OP_LITERAL,     OP_TRUTH,      OP_VARIABLE, OP_TIME,   OP_RANDOM, OP_POISSON,
      OP_TIMETABLE,   OP_HOLD,       OP_STEP,     OP_KEY,    OP_LOAD,   OP_CALL,
      OP_ADD,         OP_SUBTRACT,   OP_MULTIPLY, OP_DIVIDE, OP_POWER,  OP_LESS,
      OP_LESS_EQUAL,  OP_EQUAL,      OP_AND,      OP_OR,     OP_NOT,    OP_SELECT,
      OP_EXP,         OP_EXPM1,      OP_EXPREL,   OP_LINOID, OP_LOG,    OP_SQRT,
      OP_SIN,         OP_COS,        OP_TAN,      OP_SINH,   OP_COSH,   OP_TANH,
      OP_ABS,         OP_CEIL,       OP_FLOOR,    OP_GAMMA,  OP_SNAP,   OP_SUMMED_STEPS,
      OP_CLUSTER_SUM, OP_CLUSTER_MAX};
  size_t number = 0;
  while (number < G_N_ELEMENTS(known) && known[number] != op)
    number++;
  return number;
}

typedef struct {
  Digest *known; /* by expression; 0 until it is worked out */
  Digest digest;
} Digester;

static Digest digest_of_expr(const Digester *digester, const Expr *expr) {
  if (!expr || digester->known[expr->id])
    return expr ? digester->known[expr->id] : 0;
  Digest digest = 0;
  DIGEST_ALL(&digest, (int64_t)number_of(expr->op), expr->index);
  digest_real(&digest, expr->value);
  for (int i = 0; i < 3; i++)
    digest_whole(&digest, digest_of_expr(digester, expr->operand[i]));
  return digester->known[expr->id] = digest;
}

static void digest_statement(const Statement *statement, void *user) {
  Digester *digester = user;
  DIGEST_ALL(&digester->digest, statement->kind, statement->scheme, statement->target,
             statement->source, statement->body.count, statement->otherwise.count);
  digest_whole(&digester->digest, digest_of_expr(digester, statement->value));
  digest_whole(&digester->digest, digest_of_expr(digester, statement->place));
}

Digest *digests_of_equations(Arena *arena, const Graph *graph) {
  Digest *digests = ARENA_NEW(arena, Digest, graph->mechanisms.count);
  Digester digester = {ARENA_NEW(arena, Digest, expr_pool_size(graph->pool)), 0};
  FOR_EACH (const Mechanism, mechanism, graph->mechanisms) {
    digester.digest = 0;
    DIGEST_ALL(&digester.digest, mechanism->variables.count, mechanism->start.count,
               mechanism->step.count, mechanism->reads_mid_step, mechanism->hears_late);
    statements_visit(&mechanism->start, digest_statement, &digester);
    mechanism_visit(mechanism, digest_statement, &digester);
    digests[mechanism->id] = digester.digest;
  }
  return digests;
}

static void digest_values(Digest *digest, const Distribution *drawn, const RuleArray *given) {
  digest_whole(digest, drawn->kind);
  digest_reals(digest, (double[]){drawn->centre, drawn->spread, drawn->low, drawn->high}, 4);
  digest_reals(digest, given->values, given->count);
}

static void digest_profile(Digest *digest, const Rule *rule) {
  const Profile *profile = rule->profile;
  for (uint32_t i = 0; i < rule->sources; i++)
    digest_wholes(digest, profile->sources[i].xyz, 3);
  for (uint32_t i = 0; i < rule->targets; i++)
    digest_wholes(digest, profile->targets[i].xyz, 3);
  for (unsigned i = 0; i < profile->steps->len; i++)
    digest_whole(digest, (uint64_t)g_array_index(profile->steps, ProfileStep, i).squared);
}

Digest digest_of_rule(const Rule *rule) {
  Digest digest = 0;
  DIGEST_ALL(&digest, rule->kind, rule->stream, rule->skips_self, rule->repeats);
  digest_real(&digest, rule->amount);
  digest_values(&digest, &rule->weight, &rule->weights);
  digest_values(&digest, &rule->delay, &rule->delays);
  if (rule->profile)
    digest_profile(&digest, rule);
  for (uint32_t i = 0; rule->sites && i < rule->sites->count; i++) {
    digest_real(&digest, rule->sites->sites[i].from);
    DIGEST_ALL(&digest, rule->sites->sites[i].element);
  }
  return digest;
}

Digest digest_of_cable(const Cable *cable) {
  Digest digest = 0;
  for (uint32_t i = 0; i < cable->node_count; i++) {
    digest_whole(&digest, cable->nodes[i].parent);
    digest_real(&digest, cable->nodes[i].conductance);
  }
  return digest;
}

Digest digest_of_feed(const Feed *feed) {
  const Stencil *stencil = &feed->stencil;
  const Rewiring *rewiring = feed->matrix.rewiring;
  Digest digest = digest_of_rule(&feed->rule);
  DIGEST_ALL(&digest, feed->kind, feed->source ? feed->source->id + 1 : 0, feed->target->id,
             feed->from, feed->to, feed->span.first, feed->span.end, feed->span.period,
             feed->reel.rows, stencil->width, stencil->rows, stencil->boundary,
             feed->matrix.source_block, feed->matrix.target_block, feed->inputs, feed->bits);
  digest_reals(&digest, (double[]){feed->unit, feed->reel.offset, feed->reel.scale}, 3);
  digest_reals(&digest, stencil->weights, (size_t)stencil->rows * stencil->columns + 1);
  if (rewiring) {
    DIGEST_ALL(&digest, rewiring->score, rewiring->swaps);
    digest_real(&digest, rewiring->ratio);
    digest_reals(&digest, rewiring->divisors, feed->rule.targets);
  }
  return digest;
}
