// The HUD of `horde`.

import { type Art, block, standing } from './horde_art.js';
import type { Layer, Look, Piece } from './layers.js';
import { type Horde, type Pair, constants } from './twinpipe_pixi.js';

const COUNTER_DIGITS = 6;

export class Hud {
  private readonly experience: Piece;
  /** The units first. */
  private readonly digits: Piece[] = [];

  constructor(
    readonly layer: Layer,
    private readonly art: Art,
  ) {
    const { hud } = art;
    const add = (look: Look, [x, y]: Pair): Piece => {
      const piece = layer.add(look);
      piece.moveTo(x, y);
      return piece;
    };
    add(block(art, hud.panel, hud.panelColor), [0, constants().view[1] - hud.panel[1]]);
    add(block(art, hud.experience, art.barBack), hud.experienceAt);
    this.experience = add(block(art, hud.experience, hud.experienceFill), hud.experienceAt);
    for (const place of hud.lives) add(standing(art, art.heroKind), place);
    const [left, y] = hud.killsAt;
    for (let column = 0; column < COUNTER_DIGITS; column++) {
      const x = Math.round(left + column * hud.digitWidth);
      this.digits.unshift(add({ texture: art.digits[0] }, [x, y]));
    }
  }

  show(horde: Horde): void {
    const [width, height] = this.art.hud.experience;
    this.experience.resize(width * horde.experience(), height);
    const kills = horde.kills();
    this.digits.forEach((digit, power) => {
      digit.texture = this.art.digits[Math.floor(kills / 10 ** power) % 10];
    });
  }
}
