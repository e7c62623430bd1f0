// Builds the rest of the page beside its compiled script, and serves it on loopback.

import { spawn } from 'node:child_process';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

// This file runs from `dist/cli`.
const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const FOLDER = join(PACKAGE, 'dist/page');

export interface Site {
  address: string;
  close(): void;
}

export async function serve(): Promise<Site> {
  await copyFile(join(PACKAGE, 'page/index.html'), join(FOLDER, 'index.html'));
  await copyFile(join(PACKAGE, 'node_modules/pixi.js/dist/pixi.mjs'), join(FOLDER, 'pixi.js'));
  const manifest = join(PACKAGE, 'Cargo.toml');
  const server = spawn('cargo', ['run', '--manifest-path', manifest, '--', FOLDER], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  for await (const address of createInterface(server.stdout)) {
    return { address, close: () => server.stdin.end() };
  }
  throw new Error('the page could not be built');
}
