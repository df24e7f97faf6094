#include "neuroml/attach.h"

#include "neuroml/select.h"

static const Prototype *prototype_at(Attacher *attacher, const Component *component, Place site,
                                     GError **error) {
  g_autofree char *key = g_strdup_printf("%p %p", (const void *)component, (void *)site.instance);
  const Prototype *prototype = g_hash_table_lookup(attacher->prototypes, key);
  const Prototype *host = site.population->prototype;
  if (!prototype)
    prototype = prototype_new(attacher->document, component,
                              (Setting){host->root->parent, host, .site = site.instance}, error);
  g_hash_table_insert(attacher->prototypes, g_steal_pointer(&key), (void *)prototype);
  return prototype;
}

static bool find_variable(Document *document, const Prototype *prototype, const char *path,
                          Position at, unsigned *variable, GError **error) {
  return place_variable(document, &(Place){.instance = prototype->root}, path, at, variable, error);
}

static bool bind_contributions(Document *document, Attached *attached, GError **error) {
  const Prototype *prototype = attached->prototype;
  FOR_EACH (const VariableSource, gathered, prototype->host->sources) {
    if (!gathered->attachments || gathered->owner != prototype->site ||
        !select_takes(gathered->attachments, attached->slot, prototype->root->component, 0))
      continue;
    Contribution contribution = {gathered_index, 0};
    if (!find_variable(document, prototype, gathered->path, attached->group->at,
                       &contribution.variable, error))
      return false;
    list_add(document->arena, &attached->group->contributions,
             arena_copy(document->arena, &contribution, sizeof contribution));
  }
  FOR_EACH (const Jump, jump, prototype->jumps)
    list_add(document->arena, &attached->group->contributions,
             arena_copy(document->arena, &(Contribution){jump->link, jump->made->index},
                        sizeof(Contribution)));
  return true;
}

Attached *attach(Attacher *attacher, const Component *component, Place site,
                 const char *destination, const uint32_t *cells, uint32_t count, Position at,
                 GError **error) {
  Document *document = attacher->document;
  const char *slot = attachments_named(site.instance, destination, at, error);
  const Prototype *prototype = slot ? prototype_at(attacher, component, site, error) : nullptr;
  if (!prototype)
    return nullptr;
  const Group shape = {.name = component->id ? component->id : component->type->name,
                       .at = at,
                       .mechanism = prototype->mechanism,
                       .count = count,
                       .labels = prototype->labels,
                       .values = prototype->values,
                       .host = site.population->group,
                       .cells = cells};
  Attached *attached = ARENA_NEW(document->arena, Attached, 1);
  *attached = (Attached){graph_add_group(document->graph, shape, error), prototype, slot, nullptr};
  if (!attached->group || !bind_contributions(document, attached, error))
    return nullptr;
  const Node *post = type_port(component->type, "post", "in");
  const Instance *cell = site.population->prototype->root;
  const Node *spike = post ? type_require_port(cell->type, nullptr, "out", at, error) : nullptr;
  if (post && !spike)
    return nullptr;
  if ((attached->group->hears_cell = post != nullptr)) {
    attached->group->cell_port = prototype_port(cell, spike);
    attached->group->post_port = prototype_port(prototype->root, post);
  }
  list_add(document->arena, &site.population->attached, attached);
  return attached;
}

bool attach_peer(Document *document, Attached *attached, const Attached *peer, GError **error) {
  const Prototype *prototype = attached->prototype;
  Group *group = attached->group;
  unsigned *links = ARENA_NEW(document->arena, unsigned, prototype->sources.count);
  group->links = links;
  group->peer = peer ? peer->group : nullptr;
  FOR_EACH (const VariableSource, source, prototype->sources) {
    links[source_index] = source->link;
    if (mechanism_variable(group->mechanism, source_index)->role != ROLE_PEER)
      continue;
    if (!peer)
      return FAIL_MODEL(error, group->at,
                        "'%s' reads a peer, so it needs an electrical or continuous connection",
                        group->name);
    if (!find_variable(document, peer->prototype, source->path, group->at, &links[source_index],
                       error))
      return false;
  }
  return true;
}
