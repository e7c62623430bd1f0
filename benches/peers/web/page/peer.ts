// PixiJS's renderer, and a game on it as a contender.

import { Color, Container, RenderTexture, Ticker, WebGLRenderer, WebGPURenderer } from 'pixi.js';
import type { Renderer } from 'pixi.js';

import { type Pair, type Peer, constants } from './twinpipe_pixi.js';

export interface Game {
  /** In the plan's coordinates. */
  readonly root: Container;
  update(): void;
}

/** On twinpipe's WebGPU device if there is one, and otherwise on a WebGL2 context of its own. */
export async function createRenderer(device: GPUDevice | undefined): Promise<Renderer> {
  // It would have the browser start frames of its own between those that are timed.
  Ticker.system.autoStart = false;
  const options = {
    antialias: false,
    gcActive: false,
    eventMode: 'none',
    eventFeatures: { move: false, globalMove: false, click: false, wheel: false },
  } as const;
  if (!device) {
    const renderer = new WebGLRenderer();
    await renderer.init(options);
    return renderer;
  }
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error('there is no WebGPU adapter');
  const renderer = new WebGPURenderer();
  await renderer.init({ ...options, gpu: { adapter, device } });
  return renderer;
}

export class PixiPeer implements Peer {
  private readonly stage: Container;
  /** twinpipe too draws on a texture, so neither pays for a canvas. */
  private readonly target: RenderTexture;
  private readonly clearColor: number[];

  constructor(
    private readonly renderer: Renderer,
    private readonly game: Game,
    [width, height]: Pair,
  ) {
    this.target = RenderTexture.create({ width, height, antialias: false });
    this.clearColor = new Color(constants().background).toArray();
    // The plan's y points up. The stage's transform is a uniform, so turning it over is free.
    this.stage = new Container({ y: height, scale: { x: 1, y: -1 } });
    this.stage.addChild(game.root);
  }

  draw(): void {
    this.game.update();
    this.render();
  }

  wait(): void {
    if (!(this.renderer instanceof WebGLRenderer)) return;
    // A browser's `finish` does not wait, and reading a pixel does.
    const { gl } = this.renderer;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  pixels(): Uint8Array {
    this.render();
    return new Uint8Array(this.renderer.extract.pixels(this.target).pixels);
  }

  private render(): void {
    const { stage, target, clearColor } = this;
    this.renderer.render({ container: stage, target, clear: true, clearColor });
  }
}
