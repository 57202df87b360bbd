const HEADER = 8;
const PATH_ROOM = 8192;

export const newPulse = () => new SharedArrayBuffer(HEADER + PATH_ROOM);

/** Memory that a worker shares with the main thread, which can read there what a blocked worker was touching. */
export function pulseIn(memory: SharedArrayBuffer) {
  const header = new Int32Array(memory, 0, 2);
  const room = Buffer.from(memory, HEADER);
  return {
    beat(path: string) {
      header[1] = room.write(path);
      Atomics.add(header, 0, 1);
    },
    beats: () => Atomics.load(header, 0),
    path: () => room.toString('utf8', 0, header[1]),
  };
}
