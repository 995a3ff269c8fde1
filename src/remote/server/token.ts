// The secret that clients and viewers must show.

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** Takes the same time however much of the guess is right. */
export function isToken(guess: unknown, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return typeof guess === 'string' && timingSafeEqual(digest(guess), digest(token));
}
