/** A kernel trapped, or a host thread died while it ran one. The pixels of that batch are undefined. */
export class DeviceFault extends Error {
  override name = 'DeviceFault';
}

/** A memory of the machine has no room for an allocation. */
export class OutOfDeviceMemory extends Error {
  override name = 'OutOfDeviceMemory';
}
