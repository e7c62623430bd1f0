// What the command asks of the page, and what it gets back.

/** PixiJS's ways of drawing. */
export const WAYS = ['sprites', 'ParticleContainer', 'render group'] as const;
export type Way = (typeof WAYS)[number];

/** The ways that each workload is written for. */
export const WORKLOADS = {
  horde: ['sprites', 'ParticleContainer'],
  bunnies: ['sprites', 'ParticleContainer'],
  churn: ['sprites', 'ParticleContainer'],
  still: ['render group'],
  tree: ['render group'],
} satisfies Record<string, Way[]>;
export type Workload = keyof typeof WORKLOADS;

export type Backend = 'WebGL2' | 'WebGPU';

export interface Request {
  workload: Workload;
  frames: number;
  /** Without it, the workload has its own size. */
  nodes?: number;
}

/** Times are in milliseconds. Only twinpipe tells its draws, uploads and phases. */
export interface Figures {
  /** Of CPU time. */
  median: number;
  worst: number;
  draws: number;
  uploadBytes: number;
  phases: [name: string, median: number][];
  /** The share of its pixels that differ from those of twinpipe's first pipeline. */
  pixelsApart: number;
  agrees: boolean;
}

export interface Row extends Figures {
  /** A pipeline, or a way. */
  name: string;
  /** Its last frame, as a PNG in base 64. */
  png: string;
}

export interface Run extends Required<Request> {
  backend: Backend;
  adapter: string;
  /** The size that the targets are set for. */
  ownSize: number;
  ours: Row[];
  pixi: Row[];
}

declare global {
  interface Window {
    measure(request: Request): Promise<Run>;
  }
}
