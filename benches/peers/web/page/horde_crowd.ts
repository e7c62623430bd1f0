// The hero and the enemies of `horde`: culled, ordered by y, and each a few pieces with no parent.

import { type Art, block, standing } from './horde_art.js';
import type { Layer, Piece } from './layers.js';
import { constants } from './twinpipe_pixi.js';

export class Character {
  /** Its feet. */
  x = 0;
  y = 0;
  kind = 0;
  spawnedAt = 1;
  flashEndsAt = 0;

  constructor(
    readonly shadow: Piece,
    readonly body: Piece,
    readonly bar?: { back: Piece; fill: Piece },
  ) {}
}

export class Crowd {
  readonly hero: Character;
  /** From the back. */
  private readonly characters: Character[] = [];
  private readonly plan = constants();

  constructor(
    readonly layer: Layer,
    private readonly art: Art,
  ) {
    this.hero = this.add();
    this.hero.kind = art.heroKind;
  }

  addEnemy(): Character {
    const { layer, art } = this;
    const back = layer.add(block(art, art.bar, art.barBack));
    const fill = layer.add(block(art, art.bar, art.barFill));
    return this.add({ back, fill });
  }

  show(frame: number): void {
    this.sort();
    const { hero, art } = this;
    const { view, tick } = this.plan;
    const [bodyX, bodyY] = art.bodyOffset;
    const [barX, barY] = art.barOffset;
    // Nothing of a character lies further from its feet than the top of its bar.
    const margin = barY + art.bar[1];
    const reachX = view[0] / 2 + margin;
    const reachY = view[1] / 2 + margin;
    const drawn = this.layer.pieces;
    let count = 0;
    for (const { x, y, kind, spawnedAt, flashEndsAt, shadow, body, bar } of this.characters) {
      if (Math.abs(x - hero.x) > reachX || Math.abs(y - hero.y) > reachY) continue;
      const walk = (frame < flashEndsAt ? art.flashes : art.walks)[kind];
      const steps = Math.floor((frame + 1 - spawnedAt) * tick * art.walkRate);
      body.texture = walk[steps % walk.length];
      shadow.moveTo(x, y);
      body.moveTo(x + bodyX, y + bodyY);
      drawn[count++] = shadow;
      drawn[count++] = body;
      if (!bar) continue;
      bar.back.moveTo(x + barX, y + barY);
      bar.fill.moveTo(x + barX, y + barY);
      drawn[count++] = bar.back;
      drawn[count++] = bar.fill;
    }
    drawn.length = count;
    this.layer.reordered();
  }

  private add(bar?: Character['bar']): Character {
    const { layer, art } = this;
    const shadow = layer.add({ texture: art.shadow });
    const character = new Character(shadow, layer.add(standing(art, 0)), bar);
    this.characters.push(character);
    return character;
  }

  /** By insertion, since the order hardly changes from one frame to the next. */
  private sort(): void {
    const { characters } = this;
    for (let next = 1; next < characters.length; next++) {
      const character = characters[next];
      let at = next;
      while (at > 0 && characters[at - 1].y < character.y) {
        characters[at] = characters[at - 1];
        at--;
      }
      characters[at] = character;
    }
  }
}
