// EGL's configurations: one for each set of channel depths. A surface's attributes choose among its formats.
#include "egl.h"

#define ONLY(format) {format, format, format, format}
#define SRGB_BW_1 ((VGImageFormat)VG_sBW_1_QVG)

/// In the order in which EGL sorts them when no depths are asked for: colour first, then by size.
static const Config CONFIGS[] = {
    {5, 6, 5, 0, 0, 16, ONLY(VG_sRGB_565)},
    {5, 5, 5, 1, 0, 16, ONLY(VG_sRGBA_5551)},
    {4, 4, 4, 4, 0, 16, ONLY(VG_sRGBA_4444)},
    {8, 8, 8, 0, 0, 24, {VG_sRGBX_8888, VG_lRGBX_8888, VG_sRGBX_8888, VG_lRGBX_8888}},
    {8, 8, 8, 8, 0, 32, {VG_sRGBA_8888, VG_lRGBA_8888, VG_sRGBA_8888_PRE, VG_lRGBA_8888_PRE}},
    {0, 0, 0, 0, 1, 1, {SRGB_BW_1, VG_BW_1, SRGB_BW_1, VG_BW_1}},
    {0, 0, 0, 1, 0, 1, ONLY(VG_A_1)},
    {0, 0, 0, 4, 0, 4, ONLY(VG_A_4)},
    {0, 0, 0, 0, 8, 8, {VG_sL_8, VG_lL_8, VG_sL_8, VG_lL_8}},
    {0, 0, 0, 8, 0, 8, ONLY(VG_A_8)},
};

/// How eglChooseConfig compares an attribute with what is asked for.
typedef enum { UNKNOWN, IGNORED, EXACTLY, AT_LEAST, ALL_BITS } Rule;

typedef struct {
  Rule rule;
  EGLint value;
} Attribute;

EGLint config_id(const Config *config) { return config - CONFIGS + 1; }

bool has_variant(const Config *config, int variant) { return config->formats[variant] != config->formats[0]; }

const Config *config_of(EGLDisplay display, EGLConfig config) {
  if (!check_display(display)) return NULL;
  const uintptr_t index = (uintptr_t)config - 1;
  return report(index < LENGTH(CONFIGS) ? EGL_SUCCESS : EGL_BAD_CONFIG) ? &CONFIGS[index] : NULL;
}

static EGLint surface_types(const Config *config) {
  return EGL_WINDOW_BIT | EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT |
         (has_variant(config, LINEAR_VARIANT) ? EGL_VG_COLORSPACE_LINEAR_BIT : 0) |
         (has_variant(config, PREMULTIPLIED_VARIANT) ? EGL_VG_ALPHA_FORMAT_PRE_BIT : 0);
}

static Attribute attribute_of(const Config *config, EGLint name) {
  switch (name) {
    case EGL_CONFIG_ID: return (Attribute){EXACTLY, config_id(config)};
    case EGL_BUFFER_SIZE: return (Attribute){AT_LEAST, config->bits};
    case EGL_RED_SIZE: return (Attribute){AT_LEAST, config->red};
    case EGL_GREEN_SIZE: return (Attribute){AT_LEAST, config->green};
    case EGL_BLUE_SIZE: return (Attribute){AT_LEAST, config->blue};
    case EGL_ALPHA_SIZE: return (Attribute){AT_LEAST, config->alpha};
    case EGL_LUMINANCE_SIZE: return (Attribute){AT_LEAST, config->luminance};
    case EGL_ALPHA_MASK_SIZE: return (Attribute){AT_LEAST, 8};
    case EGL_COLOR_BUFFER_TYPE: return (Attribute){EXACTLY, config->red ? EGL_RGB_BUFFER : EGL_LUMINANCE_BUFFER};
    case EGL_SURFACE_TYPE: return (Attribute){ALL_BITS, surface_types(config)};
    case EGL_RENDERABLE_TYPE:
    case EGL_CONFORMANT: return (Attribute){ALL_BITS, EGL_OPENVG_BIT};
    case EGL_CONFIG_CAVEAT:
    case EGL_TRANSPARENT_TYPE:
    case EGL_NATIVE_VISUAL_TYPE:
    case EGL_MATCH_NATIVE_PIXMAP: return (Attribute){EXACTLY, EGL_NONE};
    case EGL_LEVEL:
    case EGL_NATIVE_RENDERABLE:
    case EGL_BIND_TO_TEXTURE_RGB:
    case EGL_BIND_TO_TEXTURE_RGBA:
    case EGL_MIN_SWAP_INTERVAL: return (Attribute){EXACTLY, 0};
    case EGL_MAX_SWAP_INTERVAL: return (Attribute){EXACTLY, VG_MAXINT};
    case EGL_MAX_PBUFFER_WIDTH:
    case EGL_MAX_PBUFFER_HEIGHT: return (Attribute){IGNORED, MAX_SURFACE_SIDE};
    case EGL_MAX_PBUFFER_PIXELS: return (Attribute){IGNORED, MAX_SURFACE_SIDE * MAX_SURFACE_SIDE};
    // Programs ask for these to get antialiasing from a GPU. Every surface here has it without them.
    case EGL_SAMPLES:
    case EGL_SAMPLE_BUFFERS:
    case EGL_DEPTH_SIZE:
    case EGL_STENCIL_SIZE:
    case EGL_NATIVE_VISUAL_ID:
    case EGL_TRANSPARENT_RED_VALUE:
    case EGL_TRANSPARENT_GREEN_VALUE:
    case EGL_TRANSPARENT_BLUE_VALUE: return (Attribute){IGNORED, 0};
    default: return (Attribute){UNKNOWN, 0};
  }
}

static EGLint asked_for(const EGLint *attributes, EGLint name, EGLint otherwise) {
  for (const EGLint *pair = attributes; pair && *pair != EGL_NONE; pair += 2) {
    if (pair[0] == name) otherwise = pair[1];
  }
  return otherwise;
}

static bool satisfies(const Config *config, EGLint name, EGLint wanted) {
  const Attribute has = attribute_of(config, name);
  if (wanted == EGL_DONT_CARE || has.rule == IGNORED) return true;
  if (has.rule == ALL_BITS) return (has.value & wanted) == wanted;
  return has.rule == AT_LEAST ? has.value >= wanted : has.value == wanted;
}

static bool matches(const Config *config, const EGLint *attributes) {
  const EGLint id = asked_for(attributes, EGL_CONFIG_ID, EGL_DONT_CARE);
  if (id != EGL_DONT_CARE) return id == config_id(config);
  for (const EGLint *pair = attributes; pair && *pair != EGL_NONE; pair += 2) {
    if (!satisfies(config, pair[0], pair[1])) return false;
  }
  const bool wants_luminance = asked_for(attributes, EGL_LUMINANCE_SIZE, 0) > 0;
  const EGLint usual_type = wants_luminance ? EGL_LUMINANCE_BUFFER : EGL_RGB_BUFFER;
  return satisfies(config, EGL_COLOR_BUFFER_TYPE, asked_for(attributes, EGL_COLOR_BUFFER_TYPE, usual_type));
}

/// Higher is better: colour before luminance, and then more bits in the channels that were asked for.
static int rank(const Config *config, const EGLint *attributes) {
  static const EGLint CHANNELS[] = {EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE, EGL_LUMINANCE_SIZE};
  int score = config->red ? 64 : 0;
  for (size_t i = 0; i < LENGTH(CHANNELS); i++) {
    if (asked_for(attributes, CHANNELS[i], 0) > 0) score += attribute_of(config, CHANNELS[i]).value;
  }
  return score;
}

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint *attributes, EGLConfig *configs, EGLint room, EGLint *count) {
  LOCKED;
  if (!check_display(display)) return EGL_FALSE;
  for (const EGLint *pair = attributes; pair && *pair != EGL_NONE; pair += 2) {
    if (attribute_of(CONFIGS, pair[0]).rule == UNKNOWN) return report(EGL_BAD_ATTRIBUTE);
  }
  const Config *sorted[LENGTH(CONFIGS)];
  EGLint found = 0;
  for (const Config *config = CONFIGS; config < CONFIGS + LENGTH(CONFIGS); config++) {
    if (!matches(config, attributes)) continue;
    EGLint at = found++;
    for (; at > 0 && rank(sorted[at - 1], attributes) < rank(config, attributes); at--) sorted[at] = sorted[at - 1];
    sorted[at] = config;
  }
  if (configs && found > room) found = room > 0 ? room : 0;
  for (EGLint i = 0; configs && i < found; i++) configs[i] = (EGLConfig)(uintptr_t)config_id(sorted[i]);
  return give(count, found);
}

EGLBoolean eglGetConfigs(EGLDisplay display, EGLConfig *configs, EGLint room, EGLint *count) {
  static const EGLint ANY[] = {EGL_COLOR_BUFFER_TYPE, EGL_DONT_CARE, EGL_NONE};
  return eglChooseConfig(display, ANY, configs, room, count);
}

EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig handle, EGLint name, EGLint *value) {
  LOCKED;
  const Config *config = config_of(display, handle);
  if (!config) return EGL_FALSE;
  const Attribute attribute = attribute_of(config, name);
  return attribute.rule == UNKNOWN ? report(EGL_BAD_ATTRIBUTE) : give(value, attribute.value);
}
