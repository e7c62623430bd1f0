// The plan's pictures, as PixiJS's textures.

import { BufferImageSource, Rectangle, Texture, type TextureSource, groupD8 } from 'pixi.js';

import type { Picture, Region } from './twinpipe_pixi.js';

export function upload({ width, height, pixels }: Picture): TextureSource {
  // PixiJS premultiplies an array on WebGL2, but not on WebGPU.
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] / 255;
    if (alpha === 1) continue;
    for (let channel = at; channel < at + 3; channel++) {
      pixels[channel] = Math.round(pixels[channel] * alpha);
    }
  }
  return new BufferImageSource({
    resource: pixels,
    width,
    height,
    format: 'rgba8unorm',
    alphaMode: 'premultiplied-alpha',
  });
}

/** A region, or all of the source. It is mirrored, as the stage is. */
export function texture(source: TextureSource, region?: Region): Texture {
  const frame = region && new Rectangle(...region);
  return new Texture({ source, frame, rotate: groupD8.MIRROR_VERTICAL });
}
