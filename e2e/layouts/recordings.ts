// What the real agents loaded from a layout, and what the map says of the same layout.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { bareRequest, REAL_AGENTS, type RealAgent } from '../harness/agents.ts';
import { startModel } from '../harness/model.ts';
import { createScratch, type Scratch } from '../harness/scratch.ts';
import { generateLayout } from './generate.ts';
import { arrivals, writeLayout } from './layout.ts';

export interface Recording {
  seed: number;
  /** Of the layout, so that a change to the generator cannot pass for a change in an agent. */
  digest: string;
  /** The marks that arrived, as `summary` writes them. An agent that sent no request is left out. */
  loads: Partial<Record<RealAgent, string>>;
}

export const KEPT = path.join(import.meta.dirname, 'recordings.jsonl');

export const readRecordings = (file: string): Recording[] =>
  (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const digestOf = (seed: number): string =>
  createHash('sha256')
    .update(JSON.stringify(generateLayout(seed)))
    .digest('hex')
    .slice(0, 8);

/** Such as "1 4 7-": files 1 and 4 whole, and the start of file 7. */
export function summary(text: string): string {
  const { whole, cut } = arrivals(text);
  return [...whole, ...cut.map((mark) => `${mark}-`)].join(' ');
}

export interface Stage {
  scratch: Scratch;
  folder: string;
  env: Record<string, string>;
}

export async function inLayout<T>(seed: number, use: (stage: Stage) => T | Promise<T>): Promise<T> {
  const scratch = createScratch();
  try {
    return await use({ scratch, ...writeLayout(generateLayout(seed), scratch) });
  } finally {
    scratch.remove();
  }
}

/** Starts each real agent in the layout, one at a time. */
export const record = (seed: number): Promise<Recording> =>
  inLayout(seed, async (stage) => {
    const loads: Recording['loads'] = {};
    for (const agent of REAL_AGENTS) {
      const model = await startModel();
      try {
        loads[agent] = summary((await bareRequest(agent, { ...stage, model })).text);
      } catch (error) {
        // Gemini crashes on some loops of links, and Copilot gives up when the files outgrow its model.
        console.error(`Layout ${seed}: ${agent} sent no request. ${String(error).slice(-600)}`);
      } finally {
        await model.close();
      }
    }
    return { seed, digest: digestOf(seed), loads };
  });
