// An ACP agent that misbehaves as its message tells it to. Each start adds its process id to the file `starts`.
import fs from 'node:fs';
import readline from 'node:readline';

fs.appendFileSync('starts', `${process.pid}\n`);
setInterval(() => {}, 1000);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const update = (change) => send({ method: 'session/update', params: { sessionId: 's', update: change } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

for await (const line of process.argv.includes('mute') ? [] : readline.createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') send({ id, result: { protocolVersion: 1, agentCapabilities: {} } });
  if (method === 'session/new') send({ id, result: { sessionId: 's' } });
  if (method !== 'session/prompt') continue;
  const wish = params.prompt.at(-1).text.match(/\w+$/)[0];
  say('working');
  if (wish === 'hang') continue;
  if (wish === 'crash') process.stderr.write('out of cheese\n', () => process.exit(3));
  else {
    if (wish === 'flood') {
      const content = [{ type: 'content', content: { type: 'text', text: `START${'x'.repeat(50e6)}END` } }];
      update({
        sessionUpdate: 'tool_call',
        toolCallId: 't',
        title: 'cat',
        kind: 'execute',
        status: 'completed',
        content,
      });
    }
    send({ id, result: { stopReason: 'end_turn' } });
  }
}
