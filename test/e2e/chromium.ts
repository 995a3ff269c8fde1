import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The system's Chromium, from `CHROMIUM` or the path. */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
