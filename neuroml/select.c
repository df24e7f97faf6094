#include "neuroml/select.h"

#include "neuroml/biophysics.h"
#include "neuroml/variables.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Prototype *prototype;
  const Quantity *quantity;
  bool multiplies;
  const Expr *result;
  unsigned terms;
} Selection;

/* `ion`, unless it is nullptr, stands for the component's attribute of that name. */
static bool takes(const char *step, const char *slot, const Component *component, uint32_t index,
                  const char *ion) {
  size_t length = strcspn(step, "[");
  if (!step[length] || strlen(slot) != length || strncmp(step, slot, length) != 0)
    return false;
  g_autofree char *filter = g_strndup(step + length + 1, strcspn(step + length + 1, "]"));
  char *wanted = strchr(filter, '=');
  if (!wanted)
    return g_str_equal(filter, "*") ||
           (g_ascii_isdigit(*filter) && strtoul(filter, 0, 10) == index);
  *wanted++ = '\0';
  const char *attribute = g_strstrip(filter);
  return g_strcmp0(ion && g_str_equal(attribute, "ion") ? ion : component_get(component, attribute),
                   g_strstrip(g_strdelimit(wanted, "'\"", ' '))) == 0;
}

bool select_takes(const char *step, const char *slot, const Component *component, uint32_t index) {
  return takes(step, slot, component, index, nullptr);
}

static void add_term(Selection *selection, const Expr *term) {
  ExprPool *pool = selection->prototype->document->graph->pool;
  selection->result = selection->terms++ == 0
                          ? term
                          : expr_binary(pool, selection->multiplies ? OP_MULTIPLY : OP_ADD,
                                        selection->result, term);
}

static void add_outside(Selection *selection, Role role, VariableSource source) {
  Arena *arena = selection->prototype->document->arena;
  source.path = arena_strdup(arena, source.path);
  source.attachments = arena_strdup(arena, source.attachments);
  add_term(selection, variable_add(selection->prototype, role,
                                   selection->quantity->measure.dimension, source));
}

static void add_variable(Selection *selection, Instance *part, const char *name) {
  Prototype *prototype = selection->prototype;
  const Expr *term = variable_exposed(prototype, part, name, selection->quantity->node->at);
  if (biophysics_is_channel(prototype, part))
    term = expr_unary(prototype->document->graph->pool, OP_HOLD, term);
  add_term(selection, term);
}

static void follow(Selection *selection, Instance *part, const char *path);

static void note_missing_list(const Selection *selection, const Type *type, const char *slot) {
  Suggestion near = {.wanted = slot};
  type_suggest(type, "Children Attachments", &near);
  graph_notice(selection->prototype->document->graph, selection->quantity->node->at,
               "the type '%s' has no list '%s', so nothing is selected from it%s", type->name, slot,
               near.hint);
}

static void follow_list(Selection *selection, Instance *part, const char *step, const char *rest) {
  g_autofree char *slot = g_strndup(step, strcspn(step, "["));
  FOR_EACH (Instance, child, part->children)
    if (takes(step, child->slot, child->component, child->index,
              biophysics_ion(selection->prototype, child)))
      follow(selection, child, rest);
  if (type_member(part->type, "Attachments", slot))
    add_outside(selection, selection->multiplies ? ROLE_PRODUCT : ROLE_SUM,
                (VariableSource){part, .path = rest, .attachments = step});
  else if (*slot && !type_member(part->type, "Children", slot)) {
    Instance *holder = instance_child(part, slot); /* of instances made by MultiInstantiate */
    if (holder)
      follow_list(selection, holder, step + strlen(slot), rest);
    else
      note_missing_list(selection, part->type, slot);
  }
}

static void follow(Selection *selection, Instance *part, const char *path) {
  const char *slash = strchr(path, '/');
  if (!slash) {
    add_variable(selection, part, path);
    return;
  }
  g_autofree char *step = g_strndup(path, (size_t)(slash - path));
  Instance *next = g_str_equal(step, "..") ? part->parent : instance_child(part, step);
  const Node *node = selection->quantity->node;
  if (g_str_equal(step, "."))
    follow(selection, part, slash + 1);
  else if (next)
    follow(selection, next, slash + 1);
  else if (strchr(step, '['))
    follow_list(selection, part, step, slash + 1);
  else if (type_member(part->type, "InstanceRequirement", step))
    add_outside(selection, ROLE_PEER, (VariableSource){part, .path = slash + 1});
  else if (g_strcmp0(node_get(node, "required"), "false") != 0)
    error_set(&selection->prototype->error, ERROR_MODEL, part->component->node->at,
              "<%s> needs the part '%s', for '%s' at %s:%d", part->component->node->tag, step,
              node_get(node, "select"), node->at.file, node->at.line);
}

/* In NEURON, a compartment without a species has the concentrations that the species starts with
 * elsewhere in the cell, or else the defaults. */
static void add_fixed_concentration(Selection *selection, Instance *part, const char *path) {
  const bool is_inner = g_str_has_suffix(path, "/concentration");
  const bool is_calcium = strstr(path, "'ca'") != nullptr;
  double value = !is_calcium ? 1 : is_inner ? 5e-5 : 2;
  FOR_EACH (const Component, species, *selection->prototype->cell_species)
    if (select_takes(path, "speciesList", species, 0))
      value =
          component_value(species, is_inner ? "initialConcentration" : "initialExtConcentration");
  add_term(selection, variable_add(selection->prototype, ROLE_PARAMETER,
                                   selection->quantity->measure.dimension,
                                   (VariableSource){part, .value = value}));
}

const Expr *select_define(Prototype *prototype, Instance *part, const Quantity *quantity) {
  const Node *node = quantity->node;
  const char *reduce = node_get(node, "reduce"), *path = node_get(node, "select");
  Selection selection = {prototype, quantity, reduce && has_word("multiply product", reduce),
                         .terms = 0};
  selection.result = expr_literal(prototype->document->graph->pool, selection.multiplies);
  if (reduce && !selection.multiplies && !has_word("add sum", reduce))
    error_set(&prototype->error, ERROR_MODEL, node->at,
              "reduce is '%s', not \"add\" or \"multiply\"", reduce);
  if (*path == '/')
    error_set(&prototype->error, ERROR_UNSUPPORTED, node->at,
              "the path '%s' starts at the root; only relative paths are supported", path);
  follow(&selection, part, path);
  if (selection.terms == 0 && prototype->is_compartment && part->type->is_standard &&
      g_str_has_prefix(path, "speciesList["))
    add_fixed_concentration(&selection, part, path);
  if (!reduce && (selection.terms > 1 || strstr(path, "[*]")))
    error_set(&prototype->error, ERROR_MODEL, node->at,
              "'%s' selects several values, so it needs the attribute 'reduce'", path);
  return selection.result;
}
