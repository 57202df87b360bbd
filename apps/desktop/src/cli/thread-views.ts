// Threads as the command line and MCP show them.
import type { Call, LogItem } from '@preamble/contract';

export async function listThreads(call: Call, archivedToo = false) {
  const threads = await call('thread.list', {});
  return { threads: threads.filter(({ archived }) => archivedToo || !archived) };
}

export async function readThread(call: Call, id: string, lastItems = Number.POSITIVE_INFINITY) {
  const { models: _, commands: __, draft: ___, ...thread } = await call('thread.get', { id });
  const text = async (name: 'instructions' | 'memory') => (await call('field.get', { owner: id, name })).text;
  let log: LogItem[] = [];
  for (let more = true; more && log.length < lastItems; ) {
    const page = await call('log.page', {
      threadId: id,
      before: log[0]?.id,
      limit: Math.min(1000, lastItems - log.length),
    });
    log = page.items.concat(log);
    more = page.more;
  }
  return { ...thread, instructions: await text('instructions'), memory: await text('memory'), log };
}
