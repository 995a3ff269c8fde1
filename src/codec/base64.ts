// How the kernels' binary leaves its module.

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Buffer.from(text, 'base64');
}
