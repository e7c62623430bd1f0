// What the Rust in `src/` exports. It is declared here so that checking the types needs no build.

import type { Figures } from './results.js';

export default function init(): Promise<unknown>;

/** In the plan, y points up. */
export type Pair = [x: number, y: number];
/** In an image, y points down. */
export type Region = [left: number, top: number, width: number, height: number];

/** RGBA with straight alpha, the top row first. Each read of `pixels` makes a copy. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** A game that is measured beside twinpipe. */
export interface Peer {
  /** Updates the game and submits a frame. This is what is timed. */
  draw(): void;
  /** Blocks until the GPU is done, unless the device is twinpipe's. */
  wait(): void;
  /** Draws the last frame again, with no update, and reads it back. */
  pixels(): Uint8Array;
}

export interface Outcome {
  figures: Figures & { pipeline: string };
  picture: Picture;
}

export class Bench {
  static start(): Promise<Bench>;
  adapter(): string;
  gpuDevice(): GPUDevice | undefined;
  drawAtlas(): Promise<Picture>;
  rehearse(workload: string, nodes: number, frames: number, side: number): Promise<void>;
  compare(
    workload: string,
    nodes: number,
    frames: number,
    peers: Peer[],
    drawInFull: () => void,
  ): Promise<Outcome[]>;
}

export function sizeOf(workload: string): number;
export function constants(): { view: Pair; background: number; tick: number; turn: number };
export function picture(index: number): Picture;
export function tint(index: number): number;
/** x, y and the velocity's x and y, for each bunny. */
export function swarm(count: number): Float32Array;
/** The parent's index, x and y, for each twig. */
export function tree(count: number): Float32Array;

export class Dice {
  onePercent(count: number): Uint32Array;
  /** x and y, for each of `count` new bunnies. */
  positions(count: number): Float32Array;
}

export class Horde {
  constructor(count: number);
  step(): number;
  kills(): number;
  experience(): number;
  hero(): Float32Array;
  /** x, y and the frame in which its flash ends, for each. */
  enemies(): Float32Array;
  /** x and y, for each. */
  bullets(): Float32Array;
  /** The enemy's index and kind, for each. */
  spawned(): Uint32Array;
  /** The enemy's index and health, x, y, and the indices of the sparks and the number, for each. */
  hits(): Uint32Array;
}

/** Something for each picture of `horde`'s atlas. */
export interface Atlas<T> {
  walks: T[][];
  flashes: T[][];
  sparks: T[][];
  numbers: T[][];
  digits: T[];
  shadow: T;
  white: T;
}

export interface HordeArt {
  regions: Atlas<Region>;
  hud: {
    panel: Pair;
    panelColor: number;
    experience: Pair;
    experienceAt: Pair;
    experienceFill: number;
    killsAt: Pair;
    digitWidth: number;
    lives: Pair[];
  };
  leadIn: number;
  tile: number;
  mapSide: number;
  map: number[];
  heroKind: number;
  walkRate: number;
  bodyOffset: Pair;
  bar: Pair;
  barOffset: Pair;
  barBack: number;
  barFill: number;
}

export function hordeArt(): HordeArt;
export function tiles(): Picture;
export function bullet(): Picture;
