#include "lib/base/arena.h"

#include <string.h>

enum { BLOCK_SIZE = 64 * 1024, ALIGNMENT = 8 };

typedef struct {
  void *object;
  GDestroyNotify destroy;
} Owned;

struct Arena {
  char *next;
  size_t left;
  GArray *owned;
};

Arena *arena_new(void) {
  Arena *arena = g_new0(Arena, 1);
  arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
  return arena;
}

void arena_free(Arena *arena) {
  if (!arena)
    return;
  for (unsigned i = arena->owned->len; i-- > 0;) {
    const Owned *owned = &g_array_index(arena->owned, Owned, i);
    owned->destroy(owned->object);
  }
  g_array_unref(arena->owned);
  g_free(arena);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify destroy) {
  Owned owned = {object, destroy};
  if (object)
    g_array_append_val(arena->owned, owned);
  return object;
}

void *arena_alloc(Arena *arena, size_t size) {
  size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > BLOCK_SIZE / 4)
    return arena_own(arena, g_malloc0(size), g_free);
  if (size > arena->left) {
    arena->next = arena_own(arena, g_malloc0(BLOCK_SIZE), g_free);
    arena->left = BLOCK_SIZE;
  }
  void *memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
  return text ? arena_copy(arena, text, strlen(text) + 1) : nullptr;
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return arena_strdup(arena, text);
}

GHashTable *arena_dictionary(Arena *arena) {
  return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                   (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_map(Arena *arena) {
  return arena_own(arena, g_hash_table_new(nullptr, nullptr), (GDestroyNotify)g_hash_table_unref);
}

unsigned list_add(Arena *arena, List *list, const void *item) {
  if (list->count == list->capacity) {
    list->capacity = MAX(4, 2 * list->capacity);
    void **items = ARENA_NEW(arena, void *, list->capacity);
    if (list->count)
      memcpy(items, list->items, list->count * sizeof *items);
    list->items = items;
  }
  list->items[list->count] = (void *)item;
  return list->count++;
}

int list_find(const List *list, const void *item) {
  for (unsigned i = 0; i < list->count; i++)
    if (list->items[i] == item)
      return (int)i;
  return -1;
}
