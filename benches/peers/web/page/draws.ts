// Keeps the software rasteriser idle while frames are timed. It would take seconds for each frame,
// on the cores that the page needs.

/**
 * The calls that draw, with the places of their counts of indices and of instances. Counts of plain
 * vertices stay, since twinpipe writes some of its textures by drawing points.
 */
type Calls = Record<string, number[]>;

const WEBGL: Calls = {
  drawArraysInstanced: [3],
  drawElements: [1],
  drawElementsInstanced: [1, 4],
};
const WEBGPU: Calls = { draw: [1], drawIndexed: [0, 1] };

/**
 * Cuts those counts to one for both engines, until the function that it returns is called.
 * A page only writes a draw down for the browser's GPU process, so the count costs it nothing.
 */
export function cutDrawsShort(): () => void {
  let isCut = true;
  const wrap = (prototype: object, calls: Calls): void => {
    const methods = prototype as Record<string, (...values: number[]) => void>;
    for (const [name, counts] of Object.entries(calls)) {
      const real = methods[name];
      methods[name] = function (...values) {
        if (isCut) for (const at of counts) values[at] = 1;
        real.apply(this, values);
      };
    }
  };
  wrap(WebGL2RenderingContext.prototype, WEBGL);
  if ('GPURenderPassEncoder' in window) wrap(GPURenderPassEncoder.prototype, WEBGPU);
  return () => (isCut = false);
}
