// Runs the page in headless Chromium, which draws in software.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { chromium } from 'playwright-core';

import type { Backend, Request, Run } from '../page/results.js';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS: Record<Backend, string[]> = {
  WebGL2: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  // Without the Vulkan flags the device is lost, while frames still seem to succeed.
  WebGPU: [
    '--use-angle=swiftshader',
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader',
  ],
};

/** Each run has a browser of its own, so that no workload shapes the code that another gets. */
export async function measure(address: string, backend: Backend, request: Request): Promise<Run> {
  const args = ['--disable-quic', ...FLAGS[backend]];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    const page = await browser.newPage();
    page.on('console', (message) => {
      if (message.type() === 'error') console.error(message.text());
    });
    // A panic in Rust is thrown outside the call, which then never returns.
    const thrown = new Promise<never>((_, reject) => page.on('pageerror', reject));
    const measured = page
      .goto(address)
      .then(() => page.evaluate((request) => window.measure(request), request));
    const run = await Promise.race([measured, thrown]);
    if (run.backend !== backend) throw new Error(`the page drew on ${run.backend}, not ${backend}`);
    return run;
  } finally {
    await browser.close();
  }
}

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`none of ${PROGRAMS.join(', ')} is on the PATH`);
  return found;
}
