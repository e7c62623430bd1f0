// What `scripts/pixi` runs.

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import type { Run } from '../page/results.js';
import { measure } from './chromium.js';
import { USAGE, parseOptions } from './options.js';
import { serve } from './site.js';
import { report, rowsOf } from './tables.js';

async function main(): Promise<void> {
  const { requests, backends, pictures, help } = parseOptions();
  if (help) return console.log(USAGE);
  const site = await serve();
  try {
    for (const backend of backends) {
      const runs: Run[] = [];
      for (const request of requests) {
        console.error(`Measuring ${request.workload} on ${backend}`);
        const run = await measure(site.address, backend, request);
        if (pictures !== undefined) await writePictures(run, pictures);
        if (rowsOf(run).some((row) => !row.agrees)) process.exitCode = 1;
        runs.push(run);
      }
      console.log(`${report(runs)}\n`);
    }
  } finally {
    site.close();
  }
}

async function writePictures(run: Run, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const row of rowsOf(run)) {
    const name = `${run.workload} ${run.backend} ${row.name}.png`.replaceAll(' ', '-');
    await writeFile(join(folder, name), row.png, 'base64');
  }
}

main().catch((error: unknown) => {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
});
