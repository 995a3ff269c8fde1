/* The Raspberry Pi's host interface. */
#ifndef BCM_HOST_H
#define BCM_HOST_H

#include <interface/vmcs_host/vc_dispmanx.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
void bcm_host_init(void);
void bcm_host_deinit(void);
int32_t graphics_get_display_size(uint16_t display, uint32_t *width, uint32_t *height);
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif
#endif
