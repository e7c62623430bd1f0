// PixiJS's two ways of drawing many pictures. They share an interface, so a game is written once.

import { Color, Container, type IParticle, ParticleContainer, Sprite, type Texture } from 'pixi.js';

import type { Pair } from './twinpipe_pixi.js';

/** A sprite or a particle. */
export interface Piece {
  texture: Texture;
  moveTo(x: number, y: number): void;
  resize(width: number, height: number): void;
}

export interface Look {
  texture: Texture;
  tint?: number;
  /** 0 for its bottom left. Otherwise it is placed by its middle. */
  anchor?: number;
  size?: Pair;
}

/** What changes from frame to frame besides positions. Particles upload nothing else. */
export interface Changes {
  vertex?: boolean;
  uvs?: boolean;
  color?: boolean;
}

export interface Layer {
  readonly container: Container;
  /** What is drawn, from the back. A game may reorder it and leave pieces out. */
  readonly pieces: Piece[];
  add(look: Look): Piece;
  /** Must follow any edit of `pieces`. */
  reordered(): void;
}

export type NewLayer = new (changes?: Changes) => Layer;

const WHITE = 0xffffff;
const MIDDLE = 0.5;

export class SpritePiece extends Sprite implements Piece {
  constructor({ texture, tint = WHITE, anchor = MIDDLE, size }: Look) {
    super({ texture, tint, anchor });
    if (size) this.resize(...size);
  }

  moveTo(x: number, y: number): void {
    this.position.set(x, y);
  }

  resize(width: number, height: number): void {
    this.scale.set(width / this.texture.width, height / this.texture.height);
  }
}

/** A render group, so that a change in one layer rebuilds no other. */
export class SpriteLayer implements Layer {
  readonly container = new Container<SpritePiece>({ isRenderGroup: true });
  readonly pieces = this.container.children;

  add(look: Look): Piece {
    const piece = this.container.addChild(new SpritePiece(look));
    // A render group does not hand it down.
    piece.blendMode = this.container.blendMode;
    return piece;
  }

  reordered(): void {
    this.container.renderGroup.structureDidChange = true;
  }
}

/** A `ParticleContainer` takes any object with these fields, and reads no others. */
class ParticlePiece implements IParticle, Piece {
  x = 0;
  y = 0;
  scaleX = 1;
  scaleY = 1;
  rotation = 0;
  anchorX: number;
  anchorY: number;
  color: number;
  texture: Texture;

  constructor({ texture, tint = WHITE, anchor = MIDDLE, size }: Look) {
    this.texture = texture;
    this.anchorX = this.anchorY = anchor;
    this.color = Color.shared.setValue(tint).toBgrNumber() | 0xff000000;
    if (size) this.resize(...size);
  }

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  resize(width: number, height: number): void {
    this.scaleX = width / this.texture.width;
    this.scaleY = height / this.texture.height;
  }
}

export class ParticleLayer implements Layer {
  readonly container: ParticleContainer;
  readonly pieces: ParticlePiece[] = [];

  constructor(changes: Changes = {}) {
    const dynamicProperties = { ...changes, position: true };
    this.container = new ParticleContainer({ particles: this.pieces, dynamicProperties });
    this.container.update();
  }

  add(look: Look): Piece {
    const piece = new ParticlePiece(look);
    // `addParticle` would have it upload what is static again.
    this.pieces.push(piece);
    return piece;
  }

  /** Whatever differs between its pieces is among its changes, which it uploads anyway. */
  reordered(): void {}
}
