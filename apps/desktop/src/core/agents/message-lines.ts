import { Transform } from 'node:stream';

const MIB = 1024 * 1024;
const LIMITS = {
  message: { bytes: 64 * MIB, cause: 'sent a message of over 64 MB' },
  noise: { bytes: MIB, cause: 'printed over 1 MB that is not its protocol' },
};
const NEWLINE = 0x0a;
const BRACE = 0x7b;

/**
 * Every agent speaks one JSON object per line. This passes those lines on, each as one chunk, and hands the rest
 * (a wrapper script's banner, say) to `onNoise`. Past its limits it drops all, and says why to `onFlood`.
 */
export function messageLines(onNoise: (text: string) => void, onFlood: (cause: string) => void): Transform {
  let message: Buffer[] = [];
  let inside: 'message' | 'noise' | null = null;
  let sinceLastMessage = 0;

  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const piece = chunk.subarray(start, chunk.indexOf(NEWLINE, start) + 1 || chunk.length);
        start += piece.length;
        sinceLastMessage += piece.length;
        inside ??= piece[0] === BRACE ? 'message' : 'noise';
        if (sinceLastMessage > LIMITS[inside].bytes) {
          onFlood(LIMITS[inside].cause);
          break;
        }
        if (inside === 'noise') onNoise(piece.toString());
        else message.push(piece);
        if (piece.at(-1) !== NEWLINE) break;
        if (inside === 'message') {
          this.push(Buffer.concat(message));
          message = [];
          sinceLastMessage = 0;
        }
        inside = null;
      }
      done();
    },
  });
}
