// Writes a file all at once: a reader sees the old one or the new, and a program that has the old one mapped keeps it.

import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';

export function replaceFile(file: string, make: (temporary: string) => void): void {
  const temporary = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    make(temporary);
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}
