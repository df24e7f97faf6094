#include "io/json/model.h"

#include "io/neuromllite/network.h"
#include "io/sonata/simulation.h"
#include "neuroml/draft.h"

const char *json_model_file(Document *document, const char *name, const char *from,
                            GError **error) {
  return document_data_file(document, name, (Position){from, 0}, error);
}

bool json_model_time(Document *document, const json_t *milliseconds, const char *what,
                     const char **setting, GError **error) {
  if (milliseconds && !json_is_number(milliseconds))
    return FAIL_MODEL(error, ((Position){document->path, 0}), "'%s' must be a number of ms", what);
  if (milliseconds && !*setting)
    *setting = draft_value(document, json_number_value(milliseconds), "ms");
  return true;
}

/* NeuroMLlite wraps everything in one member, whose name is its id. */
bool json_model_read(Document *document, Settings *settings, GError **error) {
  json_t *root = json_read(document->arena, document->path, error);
  if (!root || !json_model_file(document, document->path, nullptr, error))
    return false;
  if (json_object_get(root, "run") || json_object_get(root, "networks") ||
      json_text_of(root, "network") || json_text_of(root, "simulation"))
    return sonata_read(document, settings, root, error);
  json_t *only =
      json_object_size(root) == 1 ? json_object_iter_value(json_object_iter(root)) : nullptr;
  if (json_object_get(only, "populations") || json_text_of(only, "network"))
    return neuromllite_read(document, settings, only, error);
  return FAIL_MODEL(error, ((Position){document->path, 0}),
                    "it is neither a SONATA config nor a NeuroMLlite network or simulation");
}
