// node relay.ts COPILOT: the real Copilot CLI, with two things that none of the real agents does over ACP.
// With RELAY_SYSTEM_PROMPT it advertises `systemPrompt`, and hands what it gets to Copilot as an instructions file.
// With RELAY_REQUEST it sends that request before a prompt, and adds the client's answer to the prompt.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';

const { RELAY_SYSTEM_PROMPT: folder = '', RELAY_REQUEST: request } = process.env;
const copilot = spawn(process.argv[2], ['--acp'], {
  env: { ...process.env, COPILOT_CUSTOM_INSTRUCTIONS_DIRS: folder },
});
const write = (stream: Writable, message: object) => stream.write(`${JSON.stringify(message)}\n`);

createInterface(copilot.stdout).on('line', (line) => {
  const message = JSON.parse(line);
  if (folder && message.result?.agentCapabilities)
    message.result.agentCapabilities.sessionCapabilities.systemPrompt = {};
  write(process.stdout, message);
});

let waiting: { params: { prompt: object[] } };
for await (const line of createInterface(process.stdin)) {
  const message = JSON.parse(line);
  const { systemPrompt, sessionId } = message.params ?? {};
  if (systemPrompt) {
    fs.writeFileSync(
      path.join(folder, 'relay.instructions.md'),
      `${systemPrompt.mode}: ${systemPrompt.content[0].text}`,
    );
  }
  if (request && message.method === 'session/prompt') {
    waiting = message;
    const { method, params } = JSON.parse(request);
    write(process.stdout, { jsonrpc: '2.0', id: 'relay', method, params: { sessionId, ...params } });
  } else if (message.id === 'relay') {
    waiting.params.prompt.push({ type: 'text', text: JSON.stringify(message.result ?? message.error) });
    write(copilot.stdin, waiting);
  } else write(copilot.stdin, message);
}
copilot.stdin.end();
