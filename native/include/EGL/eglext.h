/* There are no EGL extensions, but many programs include this file anyway. */
#include <EGL/egl.h>
