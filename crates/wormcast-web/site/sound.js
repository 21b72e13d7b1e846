// The speaker. A browser lets a page use it only after a key or a tap.

/** @type {AudioContext | undefined} */
let context;

for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => {
    context ??= new AudioContext();
    // It is also interrupted, as by a locked phone or a call.
    if (context.state !== "running") void context.resume();
  });
}

/**
 * @param {Float32Array} samples
 * @param {number} sampleRate
 */
export function play(samples, sampleRate) {
  if (context?.state !== "running") return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
