// The sparks and numbers of `horde`. Each is one piece, which plays frames from the atlas.

import type { Texture } from 'pixi.js';

import type { Layer, Piece } from './layers.js';

interface Effect {
  piece: Piece;
  frames: Texture[];
  age: number;
  x: number;
  y: number;
  /** Pixels a frame. */
  rise: number;
}

export class Effects {
  /** The oldest first. */
  private readonly playing: Effect[] = [];
  private readonly spare: Piece[] = [];

  constructor(readonly layer: Layer) {}

  play(frames: Texture[], x: number, y: number, rise: number): void {
    const piece = this.spare.pop() ?? this.layer.add({ texture: frames[0] });
    this.playing.push({ piece, frames, age: 0, x, y, rise });
  }

  show(): void {
    const { playing } = this;
    const drawn = this.layer.pieces;
    let count = 0;
    for (const effect of playing) {
      const { piece, frames, x, y, rise } = effect;
      if (effect.age === frames.length) {
        this.spare.push(piece);
        continue;
      }
      piece.texture = frames[effect.age++];
      piece.moveTo(x, y + rise * effect.age);
      playing[count] = effect;
      drawn[count++] = piece;
    }
    playing.length = drawn.length = count;
    this.layer.reordered();
  }
}
