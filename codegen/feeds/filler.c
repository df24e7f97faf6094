#include "codegen/feeds/filler.h"

#include "codegen/emit/tape.h"

static void draw(const Filler *filler, unsigned number, double *values) {
  for (int i = 0; i < STRIP; i++)
    values[i] = feed_draw(filler->channel->feed, filler->plan->graph->seed, filler->sources[i],
                          filler->targets[i], number);
}

void filler_weights(const Filler *filler, double *weights) {
  const Rule *rule = &filler->channel->feed->rule;
  const size_t targets = filler->channel->feed->target->count;
  if (!rule->weights.values)
    draw(filler, 0, weights);
  for (int i = 0; i < STRIP; i++)
    weights[i] = rule->weights.values
                     ? rule->weights.values[filler->sources[i] * targets + filler->targets[i]]
                     : distribution_quantile(&rule->weight, weights[i]);
}

bool filler_is_weight(const Filler *filler, const Symbol *symbol) {
  return symbol->kind == SYMBOL_PARAMETER &&
         symbol->index == mechanism_weight(filler->channel->feed->matrix.synapse->mechanism);
}

static double shared_value(const Filler *filler, const Symbol *symbol) {
  if (symbol->kind == SYMBOL_PARAMETER)
    return filler->channel->feed->matrix.synapse->values[symbol->index];
  return symbol->kind == SYMBOL_DT ? filler->plan->graph->recording.dt : 0;
}

void filler_evaluate(const Filler *filler, const Expr *expr, double *values) {
  const Symbol *symbol =
      expr->op == OP_VARIABLE ? symbol_of(filler->channel->synapse.routine, expr) : nullptr;
  if (symbol && filler_is_weight(filler, symbol)) {
    filler_weights(filler, values);
  } else if (expr->op == OP_RANDOM) {
    draw(filler, expr->index + 1, values);
  } else if (!expr->operand[0]) {
    const double value = symbol ? shared_value(filler, symbol) : expr->value;
    for (int i = 0; i < STRIP; i++)
      values[i] = value;
  } else {
    double operands[3][STRIP] = {};
    for (int k = 0; k < 3 && expr->operand[k]; k++)
      filler_evaluate(filler, expr->operand[k], operands[k]);
    for (int i = 0; i < STRIP; i++)
      values[i] = op_apply(expr->op, (double[3]){operands[0][i], operands[1][i], operands[2][i]});
  }
}

static double constant_at(const Filler *filler, unsigned index) {
  const Channel *channel = filler->channel;
  double values[STRIP];
  if (!channel_is(channel, FEED_MATRIX))
    return channel_is(channel, FEED_STENCIL) ? channel->feed->stencil.weights[index]
                                             : channel->feed->unit;
  filler_evaluate(filler, channel->synapse.tape->constants.items[index], values);
  return values[0];
}

unsigned channel_constant_count(const Channel *channel) {
  if (channel_is(channel, FEED_STENCIL))
    return channel->feed->stencil.rows * channel->feed->stencil.columns + 1;
  return channel_is(channel, FEED_MATRIX) ? channel->synapse.tape->constants.count
                                          : channel_is(channel, FEED_INTEGERS);
}

void channel_write_constants(const Plan *plan, const Channel *channel) {
  const Filler filler = {plan, channel, .heap = nullptr};
  for (unsigned i = 0; i < channel_constant_count(channel); i++)
    program_set_real(plan->program, channel_supply(plan, channel)->conduit.constants + i,
                     constant_at(&filler, i));
}
