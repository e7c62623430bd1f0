// The command line.

import { parseArgs } from 'node:util';

import { type Backend, type Request, WORKLOADS, type Workload } from '../page/results.js';

const BACKENDS: Backend[] = ['WebGL2', 'WebGPU'];
const ALL = Object.keys(WORKLOADS) as Workload[];
const FRAMES = 100;
const MOST_FRAMES = 100_000;
const MOST_NODES = 1_000_000;

export const USAGE = `Measures twinpipe's web build and PixiJS in alternation, in headless Chromium.

Usage: scripts/pixi [WORKLOAD...] [OPTION...]

  WORKLOAD           ${ALL.join(', ')} [default: all]
  --frames N         How many frames to measure [default: ${FRAMES}]
  --nodes N          The size of each workload [default: its own]
  --backend NAME     ${BACKENDS.join(' or ')} [default: both]
  --pictures FOLDER  Write each contender's last frame there
  --help             Print this`;

export interface Options {
  requests: Request[];
  backends: Backend[];
  pictures?: string;
  help?: boolean;
}

export function parseOptions(): Options {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { frames: text, nodes: text, backend: text, pictures: text, help: flag },
  });
  const workloads = positionals.length ? positionals.map((name) => oneOf(ALL, name)) : ALL;
  const frames = count('--frames', values.frames, MOST_FRAMES) ?? FRAMES;
  const nodes = count('--nodes', values.nodes, MOST_NODES);
  return {
    requests: workloads.map((workload) => ({ workload, frames, nodes })),
    backends: values.backend === undefined ? BACKENDS : [oneOf(BACKENDS, values.backend)],
    pictures: values.pictures,
    help: values.help,
  };
}

function oneOf<Name extends string>(names: Name[], given: string): Name {
  const found = names.find((name) => name.toLowerCase() === given.toLowerCase());
  if (!found) throw new Error(`\`${given}\` is not one of ${names.join(', ')}`);
  return found;
}

function count(option: string, given: string | undefined, most: number): number | undefined {
  if (given === undefined) return undefined;
  const value = Number(given);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`${option} takes a whole number from 1 to ${most}, not \`${given}\``);
}
