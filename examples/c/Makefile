# As it would be on a Raspberry Pi. docs/c.md shows how to build with it, unchanged.
CFLAGS += -O2 -Wall -I/opt/vc/include
LDFLAGS += -L/opt/vc/lib
LDLIBS += -lbrcmEGL -lbrcmGLESv2 -lbcm_host -lopenmaxil -lvcos -lvchiq_arm -lpthread

all: clock stamps
