// The pictures of `horde`, as textures.

import type { Texture } from 'pixi.js';

import type { Look } from './layers.js';
import { texture, upload } from './textures.js';
import * as plan from './twinpipe_pixi.js';

const BYTES_PER_PIXEL = 4;

export interface Art extends plan.HordeArt, plan.Atlas<Texture> {
  ground: Texture;
  bullet: Texture;
}

export async function loadArt(bench: plan.Bench): Promise<Art> {
  const art = plan.hordeArt();
  const atlas = upload(await bench.drawAtlas());
  const one = (region: plan.Region): Texture => texture(atlas, region);
  const row = (regions: plan.Region[]): Texture[] => regions.map(one);
  const { walks, flashes, sparks, numbers, digits, shadow, white } = art.regions;
  return {
    ...art,
    walks: walks.map(row),
    flashes: flashes.map(row),
    sparks: sparks.map(row),
    numbers: numbers.map(row),
    digits: row(digits),
    shadow: one(shadow),
    white: one(white),
    ground: texture(upload(ground(art))),
    bullet: texture(upload(plan.bullet())),
  };
}

/** A solid rectangle, placed by its bottom left. */
export function block(art: Art, size: plan.Pair, tint: number): Look {
  return { texture: art.white, tint, anchor: 0, size };
}

/** The first frame of a character's walk. */
export function standing(art: Art, kind: number): Look {
  return { texture: art.walks[kind][0], size: [art.tile, art.tile] };
}

/** The whole map as one picture. PixiJS has no tile map, and none could cost less than a sprite. */
function ground({ map, mapSide, tile }: plan.HordeArt): plan.Picture {
  const tiles = plan.tiles().pixels;
  const side = mapSide * tile;
  const pixels = new Uint8Array(side * side * BYTES_PER_PIXEL);
  const tileRow = tile * BYTES_PER_PIXEL;
  for (let y = 0; y < side; y++) {
    for (let column = 0; column < mapSide; column++) {
      const kind = map[Math.floor(y / tile) * mapSide + column];
      const from = (kind * tile + (y % tile)) * tileRow;
      pixels.set(tiles.subarray(from, from + tileRow), (y * mapSide + column) * tileRow);
    }
  }
  return { width: side, height: side, pixels };
}
