/* Reads one use of a model or an initialiser. */
#include "io/genn/model.h"

const char *text_in(const json_t *object, const char *key) {
  const char *text = json_text_of(object, key);
  return text ? text : "";
}

double number_in(const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  return json_is_string(value) ? g_ascii_strtod(json_string_value(value), nullptr)
                               : json_number_value(value);
}

static bool is_array(const Field *field) {
  return g_str_has_prefix(field->section, "egp");
}

static bool read_type(Arena *arena, const Piece *piece, Field *field, const char *text,
                      GError **error) {
  const Token *token = tokens_read(
      arena,
      arena_printf(arena, "%s, the type of '%s'", text_in(piece->json, "title"), field->name), text,
      error);
  field->type = token ? specifiers_read(&token, error).type : C_VOID;
  return (field->type && tokens_match(token, is_array(field) ? "*" : "")) ||
         FAIL_MODEL(error, ((Position){text_in(piece->json, "title"), 0}),
                    "'%s' cannot have the type '%s'", field->name, text);
}

static Region *add_region(GennModel *model, const Piece *piece, const Field *field, Region shape) {
  shape.name = arena_printf(model->arena, "%s/%s/%s", piece->id, field->section, field->name);
  shape.type = field->type;
  shape.is_used = true;
  return regions_add(&model->regions, shape);
}

static bool check_field(const Piece *piece, const Field *field, const char *const *sections,
                        GError **error) {
  const bool is_plain = !field->reduction && !field->broadcasts;
  const bool has_values = field_is_in(field, "vars") || field_is_in(field, "refs");
  return (g_strv_contains(sections, field->section) && (is_plain || has_values) &&
          !g_str_has_prefix(field->name, "__")) ||
         FAIL_MODEL(error, ((Position){text_in(piece->json, "title"), 0}),
                    "it cannot have '%s' in '%s'", field->name, field->section);
}

static bool read_field(GennModel *model, Piece *piece, const json_t *json,
                       const char *const *sections, GError **error) {
  const char *reduction = text_in(json, "reduce");
  const Field read = {text_in(json, "name"),
                      text_in(json, "section"),
                      .value = number_in(json, "value"),
                      .is_read_only = flag_in(json, "read_only"),
                      flag_in(json, "broadcast"),
                      !*reduction                     ? REDUCES_NOT
                      : g_str_equal(reduction, "max") ? REDUCES_MAX
                                                      : REDUCES_SUM};
  Field *field = arena_copy(model->arena, &read, sizeof read);
  list_add(model->arena, &piece->fields, field);
  if (!check_field(piece, field, sections, error) ||
      !read_type(model->arena, piece, field, text_in(json, "type"), error))
    return false;
  if (field_is_in(field, "params") && flag_in(json, "dynamic"))
    field->region = add_region(model, piece, field, (Region){.fill = field->value});
  if (field_is_in(field, "egps"))
    field->region =
        add_region(model, piece, field, (Region){.has_elements = true, .is_free = true});
  return true;
}

Piece *piece_read(GennModel *model, json_t *json, const char *sections, GError **error) {
  g_autofree char *all = g_strconcat("params egps ", sections, nullptr);
  g_auto(GStrv) allowed = g_strsplit(g_strchomp(all), " ", -1);
  Arena *arena = model->arena;
  Piece *piece = ARENA_NEW(arena, Piece, 1);
  *piece = (Piece){text_in(json, "id"), json, .snippets = arena_dictionary(arena)};
  const json_t *fields = json_object_get(json, "fields");
  for (size_t i = 0; i < json_array_size(fields); i++)
    if (!read_field(model, piece, json_array_get(fields, i), (const char *const *)allowed, error))
      return nullptr;
  json_t *code = json_object_get(json, "code");
  EACH_MEMBER (name, text, code) {
    const Token *snippet =
        tokens_read(arena, arena_printf(arena, "%s, %s", text_in(json, "title"), name),
                    text_in(code, name), error);
    if (!snippet)
      return nullptr;
    if (snippet->kind != TOKEN_END)
      g_hash_table_insert(piece->snippets, (void *)name, (void *)snippet);
  }
  return piece;
}

static const json_t *json_of(const Piece *piece, unsigned field) {
  return json_array_get(json_object_get(piece->json, "fields"), field);
}

bool piece_declare(GennModel *model, Piece *piece, const char *section, Region shape,
                   GError **error) {
  FOR_EACH (Field, field, piece->fields) {
    if (!field_is_in(field, section))
      continue;
    const json_t *json = json_of(piece, field_index);
    json_t *initialiser = json_object_get(json, "init");
    Region own = shape;
    own.has_batch &= !flag_in(json, "lacks_batch");
    own.has_elements &= !flag_in(json, "lacks_elements");
    own.fill = field->value;
    if (initialiser && !(own.initialiser = piece_read(model, initialiser, "", error)))
      return false;
    field->region = add_region(model, piece, field, own);
  }
  return true;
}

static Region *referred(const GennModel *model, const Piece *piece, const Field *field,
                        const char *name, GError **error) {
  Region *region = g_hash_table_lookup(model->regions.by_name, name);
  const Position at = {text_in(piece->json, "title"), 0};
  if (!region || region->is_free != is_array(field))
    error_set(error, ERROR_MODEL, at, "'%s' cannot refer to '%s'", field->name, name);
  else if (region->type != field->type)
    error_set(error, ERROR_MODEL, at, "'%s' and '%s', which it refers to, differ in type",
              field->name, name);
  return *error ? nullptr : region;
}

bool piece_link(GennModel *model, Piece *piece, GError **error) {
  FOR_EACH (Field, field, piece->fields) {
    const json_t *json = json_of(piece, field_index);
    const char *transposed = field_is_in(field, "refs") ? json_text_of(json, "transpose") : nullptr;
    if (g_str_has_suffix(field->section, "refs") &&
        !(field->region = referred(model, piece, field, text_in(json, "target"), error)))
      return false;
    if (transposed && !(field->transposed = referred(model, piece, field, transposed, error)))
      return false;
  }
  return true;
}

const Field *piece_field(const Piece *piece, const char *section, const char *name) {
  FOR_EACH (const Field, field, piece->fields)
    if (field_is_in(field, section) && g_str_equal(field->name, name))
      return field;
  return nullptr;
}
