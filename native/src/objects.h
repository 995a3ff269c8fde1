// The live handles. The library chooses them, so that making an object need not wait for the renderer.
#pragma once

#include "link.h"

/// Contexts that share objects have the same number. The library's own context sees every group.
typedef uint64_t Group;
enum { LIBRARY_GROUP = 0 };

typedef struct {
  VGHandle handle;
  Group group;
  /// The id of the function that destroys it, which also tells its kind.
  uint32_t destroyer;
  /// Of a path: enough to tell how long its data is, and whether VGU can add to it.
  VGPathDatatype datatype;
  VGbitfield capabilities;
  /// Of a path: the segments that were last modified, and their coordinates. Only clearing it can change that count.
  struct {
    VGint start, count, coords;
  } modified;
  /// Of an image: whether an EGL surface draws into it. If the program destroys it, it joins the library's group.
  bool is_pbuffer;
} Object;

/// Null if there is no memory. Pointers to objects last until the next is added.
Object *add_object(Group group, uint32_t destroyer);
Object *find_object(VGHandle handle);
void remove_object(Object *object);
/// Calls `visit` with each, which it may remove.
void each_object_of(Group group, void (*visit)(Object *object));
