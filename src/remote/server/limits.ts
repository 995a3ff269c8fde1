// What one client may cost a server.

export interface Limits {
  /** The size of one message, or of the pixels that one call asks for. */
  readonly messageMiB: number;
  /** The resident memory of the process that draws for the client. */
  readonly memoryMiB: number;
  /** For one message: from its first byte until it has run and its reply has been taken. */
  readonly workSeconds: number;
  /** How many are served at once. */
  readonly clients: number;
}

export const DEFAULT_LIMITS: Limits = { messageMiB: 128, memoryMiB: 2048, workSeconds: 30, clients: 16 };

export const MIB = 1 << 20;
