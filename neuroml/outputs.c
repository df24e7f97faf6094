#include "neuroml/outputs.h"

#include "neuroml/faults.h"

static const Node *role_of(const Component *component, const char *tag) {
  const Node *block = component->type->simulation;
  return block ? node_child(block, tag) : nullptr;
}

/* The attributes of a Record or a DataWriter name those of the component that hold the values. */
static const char *setting(const Component *component, const Node *role, const char *attribute) {
  const char *name = node_get(role, attribute);
  return name ? component_get(component, name) : nullptr;
}

static const char *required_setting(const Component *component, const Node *role,
                                    const char *attribute, GError **error) {
  const char *value = setting(component, role, attribute);
  const char *name = value ? nullptr : node_require(role, attribute, error);
  return name ? node_require(component->node, name, error) : value;
}

static TextFile *add_file(Probes *probes, const Component *component, const Node *writer,
                          GError **error) {
  Arena *arena = probes->document->arena;
  const char *name = required_setting(component, writer, "fileName", error);
  const char *folder = setting(component, writer, "path");
  const char *format = setting(component, writer, "format");
  TextFile file = {name, component->node->at, TEXT_TRACES, {}};
  if (!name)
    return nullptr;
  if (folder && *folder)
    file.path = arena_printf(arena, "%s/%s", folder, name);
  if (node_is(writer, "EventWriter")) {
    if (!format || !has_word("ID_TIME TIME_ID", format)) {
      error_set(error, ERROR_MODEL, file.at, "the format must be ID_TIME or TIME_ID");
      return nullptr;
    }
    file.layout = g_str_equal(format, "ID_TIME") ? TEXT_EVENTS_ID_TIME : TEXT_EVENTS_TIME_ID;
  }
  TextFile *added = arena_copy(arena, &file, sizeof file);
  list_add(arena, &probes->document->graph->recording.text_files, added);
  return added;
}

/* Simulators that draw nothing never check a plot's paths, so published ones have gone stale. */
static void add_line(Probes *probes, const Component *line, const char *path) {
  Graph *graph = probes->document->graph;
  const Node *display = line->node->parent;
  PlotLine plotted = {
      node_get(display, "id"), node_get(display, "title"), line->id, component_get(line, "color"),
      .scale = type_quantity(line->type, "scale") ? component_value(line, "scale") : 1};
  g_autoptr(GError) unknown = nullptr;
  if (probe_trace(probes, path, line->node->at, &plotted.trace, &unknown))
    list_add(graph->arena, &graph->recording.lines,
             arena_copy(graph->arena, &plotted, sizeof plotted));
  else
    graph_notice(graph, NOWHERE, "%s; it is not recorded", unknown->message);
}

static bool add_column(Probes *probes, const Component *component, const Node *record,
                       TextFile *file, GError **error) {
  Arena *arena = probes->document->arena;
  const Position at = component->node->at;
  const bool is_trace = node_is(record, "Record");
  const char *path = required_setting(component, record, "quantity", error);
  TextColumn column = {0, component->id};
  if (!path || (!is_trace && !column.id && !node_require(component->node, "id", error)))
    return false;
  if (file && is_trace != (file->layout == TEXT_TRACES))
    return FAIL_MODEL(error, at, "<%s> does not fit this kind of file", component->node->tag);
  if (is_trace && !file) {
    add_line(probes, component, path);
    return true;
  }
  if (is_trace ? !probe_trace(probes, path, at, &column.source, error)
               : !probe_train(probes, path, setting(component, record, "eventPort"), at,
                              &column.source, error))
    return false;
  if (file)
    list_add(arena, &file->columns, arena_copy(arena, &column, sizeof column));
  return true;
}

static bool read_component(Probes *probes, const Component *component, TextFile *file,
                           GError **error) {
  const Node *writer = role_of(component, "DataWriter"), *record = role_of(component, "Record");
  writer = writer ? writer : role_of(component, "EventWriter");
  record = record ? record : role_of(component, "EventRecord");
  if (writer && !(file = add_file(probes, component, writer, error)))
    return false;
  if (record && !add_column(probes, component, record, file, error))
    return false;
  FOR_EACH (const ChildComponent, child, component->children) {
    GError *fault = nullptr;
    read_component(probes, child->component, file, &fault);
    if (!faults_pass_over(probes->document, nullptr, fault, error))
      return false;
  }
  return true;
}

bool outputs_read(Probes *probes, const Component *simulation, GError **error) {
  return read_component(probes, simulation, nullptr, error);
}
