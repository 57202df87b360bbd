import { type LogItem, outcomeOf } from '@preamble/contract';
import { noteOn } from '../notes.ts';

/** With a fence longer than any in the text. */
function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return text && `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const quoted = (text: string) => text.replace(/^/gm, '> ');

function blocksOf(item: LogItem): string[] {
  switch (item.kind) {
    case 'user':
      return ['## You', item.text, item.images.length > 0 ? quoted(`Images: ${item.images.length}`) : ''];
    case 'assistant':
      return ['## Agent', item.text];
    case 'reasoning':
      return [quoted(`Reasoning: ${item.text}`)];
    case 'tool': {
      const end = outcomeOf(item) ?? item.state;
      const edits = (item.edits ?? []).map(({ patch }) => fenced(patch, 'diff'));
      return [quoted(`${item.title} (${end})`), fenced(item.input), fenced(item.output), ...edits];
    }
    case 'plan':
      return [item.steps.map(({ text, state }) => `- [${state === 'done' ? 'x' : ' '}] ${text}`).join('\n')];
    case 'request': {
      const { request, state } = item;
      const asked = request.type === 'approval' ? request.title : request.questions.map(({ text }) => text).join(' ');
      return [quoted(`${asked} (${state})`), request.type === 'approval' ? fenced(request.detail) : ''];
    }
    case 'receipt':
      return [
        quoted(
          `Instructions: ${item.counts.sent} sent, ${item.counts.native} native, ${item.bytes} bytes, by ${item.channel}`,
        ),
      ];
    case 'skipped':
      return [quoted(noteOn(item.part))];
    case 'compaction':
      return [quoted('The conversation was compacted.')];
    case 'cleared':
      return [quoted('The conversation was cleared.')];
    case 'change':
      return [
        quoted(`${item.what} changed by ${item.author}${item.undone ? ', then undone' : ''}`),
        fenced(item.diff, 'diff'),
      ];
    case 'note':
      return [quoted(item.text)];
    case 'error':
      return [quoted(`Error: ${item.text}`)];
  }
}

export function toMarkdown(
  thread: { title: string; provider: string; instructions: string; memory: string },
  log: LogItem[],
): string {
  const field = (heading: string, text: string) => (text ? [`## ${heading}`, text] : []);
  const head = [
    `# ${thread.title}`,
    `Provider: ${thread.provider}`,
    ...field('Instructions', thread.instructions),
    ...field('Memory', thread.memory),
  ];
  return `${[...head, ...log.flatMap(blocksOf)].filter(Boolean).join('\n\n')}\n`;
}
