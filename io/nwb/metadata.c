#include "io/nwb/metadata.h"

#include <string.h>

static const char general_keys[] =
    "description experimenter institution lab keywords notes protocol related_publications "
    "session_id experiment_description subject";
static const char subject_keys[] = "subject_id species sex age description strain genotype weight";

static bool is_list(const char *key) {
  static const char *const lists[] = {"experimenter", "keywords", "related_publications", nullptr};
  return g_strv_contains(lists, key);
}

static json_t *member(json_t *object, const char *key, json_t *(*make)(void)) {
  if (!json_object_get(object, key))
    json_object_set_new(object, key, make());
  return json_object_get(object, key);
}

/* Values for a list add to it. */
static bool add_fact(json_t *metadata, const char *fact, GError **error) {
  g_auto(GStrv) words = g_strsplit(fact, "=", 2);
  json_t *text = g_strv_length(words) == 2 ? json_string(words[1]) : nullptr;
  if (!text)
    return FAIL(error, ERROR_ARGUMENT, "'%s' is not KEY=VALUE, in UTF-8", fact);
  if (g_str_has_prefix(words[0], "subject."))
    json_object_set_new(member(metadata, "subject", json_object), strchr(words[0], '.') + 1, text);
  else if (is_list(words[0]) && json_is_array(member(metadata, words[0], json_array)))
    json_array_append_new(json_object_get(metadata, words[0]), text);
  else
    json_object_set_new(metadata, words[0], text);
  return true;
}

static bool check_texts(json_t *object, bool is_subject, Position at, GError **error) {
  EACH_MEMBER (key, value, object) {
    bool is_text = json_is_string(value) || (is_list(key) && json_is_array(value));
    for (size_t i = 0; i < json_array_size(value); i++)
      is_text = is_text && json_is_string(json_array_get(value, i));
    if (!is_subject && g_str_equal(key, "subject") ? !json_is_object(value) : !is_text)
      return FAIL_AT(error, ERROR_ARGUMENT, at, "the metadata '%s' must be %s", key,
                     g_str_equal(key, "subject") ? "an object" : "text");
  }
  return json_check_members(object, is_subject ? subject_keys : general_keys,
                            is_subject ? "the subject" : "the metadata", at, error);
}

json_t *metadata_read(Arena *arena, const char *path, const List *facts, GError **error) {
  json_t *metadata = path ? json_read(arena, path, error) : json_own(arena, json_object());
  const Position at = {path, 0};
  if (!metadata || !check_texts(metadata, false, at, error))
    return nullptr;
  FOR_EACH (const char, fact, *facts)
    if (!add_fact(metadata, fact, error))
      return nullptr;
  return check_texts(metadata, false, NOWHERE, error) &&
                 check_texts(json_object_get(metadata, "subject"), true, at, error)
             ? metadata
             : nullptr;
}

static void write_texts(NwbWriter *writer, hid_t group, const char *key, const json_t *value) {
  const size_t count = json_is_array(value) ? json_array_size(value) : 1;
  g_autofree const char **texts = g_new(const char *, count + 1);
  for (size_t i = 0; i < count; i++)
    texts[i] = json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
  SCOPED_HID dataset = nwb_dataset(writer, group, key, writer->text,
                                   is_list(key) ? SHAPE_LIST(count) : SHAPE_SCALAR, texts);
}

void nwb_write_metadata(NwbWriter *writer, json_t *metadata) {
  SCOPED_HID general = H5Gopen2(writer->disk.root, "general", H5P_DEFAULT);
  json_t *subject = json_object_get(metadata, "subject");
  EACH_MEMBER (key, value, metadata)
    if (value != subject && !g_str_equal(key, "description"))
      write_texts(writer, general, key, value);
  if (!subject)
    return;
  SCOPED_HID group = nwb_group(writer, general, "subject");
  nwb_core_type(writer, group, "Subject");
  EACH_MEMBER (key, value, subject)
    write_texts(writer, group, key, value);
}
