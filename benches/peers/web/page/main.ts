// Measures one workload when the command asks.

import { cutDrawsShort } from './draws.js';
import { Survivors } from './horde.js';
import { loadArt } from './horde_art.js';
import { type NewLayer, ParticleLayer, SpriteLayer } from './layers.js';
import { type Game, PixiPeer, createRenderer } from './peer.js';
import { type Request, type Row, type Run, WORKLOADS, type Way } from './results.js';
import { Bunnies, Churn, Swarm, Tree } from './sprites.js';
import init, { Bench, type Outcome, type Picture, constants, sizeOf } from './twinpipe_pixi.js';

/**
 * The browser optimises script and WebAssembly only once they have run for a while. So both sides
 * first draw many frames of a small scene, on a target so small that it costs little to fill.
 */
const REHEARSAL = { frames: 1000, shrink: 200, side: 16 };

type NewGame = (way: Way, nodes: number) => Game;

async function measure({ workload, frames, nodes }: Request): Promise<Run> {
  if (!crossOriginIsolated) throw new Error('the page is not isolated, so its clock is coarse');
  await init();
  const bench = await Bench.start();
  const device = bench.gpuDevice();
  const renderer = await createRenderer(device);
  const newGame = await load(workload, bench);
  const ways = WORKLOADS[workload];
  const ownSize = sizeOf(workload);

  const drawInFull = cutDrawsShort();
  const few = Math.ceil(ownSize / REHEARSAL.shrink);
  await bench.rehearse(workload, few, REHEARSAL.frames, REHEARSAL.side);
  for (const way of ways) {
    const peer = new PixiPeer(renderer, newGame(way, few), [REHEARSAL.side, REHEARSAL.side]);
    for (let frame = 0; frame < REHEARSAL.frames; frame++) peer.draw();
    peer.wait();
  }

  nodes ??= ownSize;
  const peers = ways.map((way) => new PixiPeer(renderer, newGame(way, nodes), constants().view));
  const outcomes = await bench.compare(workload, nodes, frames, peers, drawInFull);
  const pixi = outcomes.splice(-ways.length);
  return {
    workload,
    frames,
    nodes,
    ownSize,
    backend: device ? 'WebGPU' : 'WebGL2',
    adapter: bench.adapter(),
    ours: outcomes.map((outcome) => row(outcome.figures.pipeline, outcome)),
    pixi: pixi.map((outcome, index) => row(ways[index], outcome)),
  };
}

async function load(workload: Request['workload'], bench: Bench): Promise<NewGame> {
  switch (workload) {
    case 'horde': {
      const art = await loadArt(bench);
      return (way, nodes) => new Survivors(layer(way), art, nodes);
    }
    case 'bunnies':
      return (way, nodes) => new Bunnies(layer(way), nodes);
    case 'churn':
      return (way, nodes) => new Churn(layer(way), nodes);
    case 'still':
      return (way, nodes) => new Swarm(layer(way), nodes);
    case 'tree':
      return (_, nodes) => new Tree(nodes);
  }
}

function layer(way: Way): NewLayer {
  return way === 'ParticleContainer' ? ParticleLayer : SpriteLayer;
}

function row(name: string, outcome: Outcome): Row {
  return { ...outcome.figures, name, png: png(outcome.picture) };
}

function png({ width, height, pixels }: Picture): string {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const image = new ImageData(new Uint8ClampedArray(pixels), width, height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL().split(',')[1];
}

window.measure = measure;
