// Runs a Node program beside a render server of its own, whose URL it gets as QUEENVG_URL.

import { spawnSync } from 'node:child_process';
import { launchServer } from '../../bench/launch-server.js';

const server = await launchServer();
const env = { ...process.env, QUEENVG_URL: server.url };
process.exitCode = spawnSync(process.execPath, process.argv.slice(2), { env, stdio: 'inherit' }).status ?? 1;
server.stop();
