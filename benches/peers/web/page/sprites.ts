// The workloads that are made of sprites.

import { Container, DEG_TO_RAD } from 'pixi.js';

import { type Changes, type Layer, type NewLayer, type Piece, SpritePiece } from './layers.js';
import type { Game } from './peer.js';
import { texture, upload } from './textures.js';
import * as plan from './twinpipe_pixi.js';

const BUNNY_FIELDS = 4;
const TWIG_FIELDS = 3;

/** Siblings all over the view, at rest. */
export class Swarm implements Game {
  readonly root: Container;
  protected readonly layer: Layer;
  protected readonly pieces: Piece[] = [];
  /** In single precision, so that each bounces in the same frame as twinpipe's. */
  protected readonly bunnies: Float32Array;
  private readonly ball = texture(upload(plan.picture(0)));

  constructor(Layer: NewLayer, count: number, changes?: Changes) {
    this.layer = new Layer(changes);
    this.root = this.layer.container;
    this.bunnies = plan.swarm(count);
    for (let index = 0; index < count; index++) {
      const at = index * BUNNY_FIELDS;
      this.spawn(index, this.bunnies[at], this.bunnies[at + 1]);
    }
  }

  update(): void {}

  protected spawn(index: number, x: number, y: number): void {
    this.pieces[index] = this.layer.add({ texture: this.ball, tint: plan.tint(index) });
    this.pieces[index].moveTo(x, y);
  }
}

export class Bunnies extends Swarm {
  private readonly view = plan.constants().view;

  override update(): void {
    const { bunnies, pieces } = this;
    const [width, height] = this.view;
    for (let index = 0; index < pieces.length; index++) {
      const at = index * BUNNY_FIELDS;
      const x = Math.fround(bunnies[at] + bunnies[at + 2]);
      const y = Math.fround(bunnies[at + 1] + bunnies[at + 3]);
      bunnies[at] = x;
      bunnies[at + 1] = y;
      if (x < 0 || x > width) bunnies[at + 2] *= -1;
      if (y < 0 || y > height) bunnies[at + 3] *= -1;
      pieces[index].moveTo(x, y);
    }
  }
}

/** Each piece is made anew. A pool ends up out of order in memory, and is slower to draw. */
export class Churn extends Swarm {
  private readonly dice = new plan.Dice();
  /** The pieces' indices, from the back. */
  private readonly order: Uint32Array;
  /** How many times each is still to be replaced in this frame. */
  private readonly deaths: Uint8Array;

  constructor(Layer: NewLayer, count: number) {
    super(Layer, count, { color: true });
    this.order = Uint32Array.from(this.pieces.keys());
    this.deaths = new Uint8Array(count);
  }

  override update(): void {
    const { order, deaths, pieces } = this;
    const drawn = this.layer.pieces;
    const dead = this.dice.onePercent(pieces.length);
    const positions = this.dice.positions(dead.length);
    for (const index of dead) deaths[index]++;

    // One pass closes every gap, where `removeChild` would search the list for each.
    let kept = 0;
    for (let at = 0; at < order.length; at++) {
      if (deaths[order[at]] > 0) continue;
      order[kept] = order[at];
      drawn[kept++] = drawn[at];
    }
    drawn.length = kept;
    dead.forEach((index, turn) => {
      if (--deaths[index] > 0) return;
      order[kept++] = index;
      this.spawn(index, positions[2 * turn], positions[2 * turn + 1]);
    });
    this.layer.reordered();
  }
}

/** The root is a render group, so turning it changes one uniform. */
export class Tree implements Game {
  readonly root = new Container({ isRenderGroup: true });
  private readonly turn = plan.constants().turn * DEG_TO_RAD;

  constructor(count: number) {
    const ball = texture(upload(plan.picture(0)));
    const twigs = plan.tree(count);
    // Only a container may have children.
    const nodes: Container[] = [];
    for (let index = 0; index < count; index++) {
      const [parent, x, y] = twigs.subarray(index * TWIG_FIELDS);
      const node = index === 0 ? this.root : nodes[parent].addChild(new Container());
      node.position.set(x, y);
      node.addChild(new SpritePiece({ texture: ball, tint: plan.tint(index) }));
      nodes.push(node);
    }
  }

  update(): void {
    this.root.rotation += this.turn;
  }
}
