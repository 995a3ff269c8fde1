// The viewer's page. It is the same for everyone, and its policy lets nothing run but its own script.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** The built file, whether this one runs from `src` or from `dist`. */
const SCRIPT = readFileSync(new URL('../../../dist/remote/viewer/script.js', import.meta.url), 'utf8');

const STYLE = `
body { margin: 0; padding: 16px 24px; background: #16181d; color: #e8eaf0; font: 14px/1.5 system-ui, sans-serif; }
header { display: flex; gap: 16px; align-items: baseline; margin-bottom: 12px; }
h1 { margin: 0; font-size: 18px; }
output, figcaption span { color: #aab1c0; font-variant-numeric: tabular-nums; }
main { display: flex; flex-wrap: wrap; gap: 24px; align-items: start; }
figure { margin: 0; max-width: 100%; }
figcaption { overflow-wrap: anywhere; }
canvas { display: block; max-width: 100%; max-height: calc(100vh - 110px); object-fit: contain;
  background: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 16px 16px; }
.wall { position: relative; width: min(100%, (100vh - 76px) * var(--aspect)); aspect-ratio: var(--aspect);
  margin: auto; background: #000; outline: 6px solid #000; }
.wall figure { position: absolute; overflow: hidden; }
.wall canvas { width: 100%; height: 100%; max-height: none; object-fit: fill; }
.wall figcaption { position: absolute; inset: auto 0 0; padding: 2px 8px; background: #000c; font-size: 11px; }
`;

export const PAGE = `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>QueenVG</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<header><h1>QueenVG</h1><output>Connecting…</output></header>
<main></main>
<template><figure><canvas></canvas><figcaption><b></b> <span></span></figcaption></figure></template>
<script type="module">${SCRIPT}</script>
</html>
`;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export const PAGE_HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy':
    `default-src 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}; ` +
    "img-src data:; connect-src 'self'; frame-ancestors 'none'",
  // The address holds the token.
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};
