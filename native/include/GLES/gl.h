/* There is no OpenGL ES, but many Raspberry Pi programs include this file and call none of it. */
#include <EGL/egl.h>
