import { expect, test } from 'vitest';
import { createWorld } from '../../test/world.ts';
import { describeChanges } from '../index.ts';

test('only what changed is told, each part with what it replaces', () => {
  const world = createWorld({ 'r.md': 'REPO-1' }, { 'same.md': 'SAME', 'gone.md': 'GONE' });
  const role = (instructions: string) => ({ thread: { instructions, memory: '', agentMemory: '' } });
  const before = world.assemble(['~/same.md', '~/gone.md', { id: 'e', text: 'TEXT-1' }, 'r.md'], role('ROLE-1'));
  world.write('shop/r.md', 'REPO-2');
  const after = world.assemble(['~/same.md', { text: 'NEW' }, { id: 'e', text: 'TEXT-2' }, 'r.md'], role('ROLE-2'));
  const changes = describeChanges(before, after);
  expect(changes.match(/^[A-Z\d-]+$/gm)).toEqual(['NEW', 'TEXT-2', 'ROLE-2', 'REPO-2']);
  expect(changes).toContain(`<preamble-replaces ${before.text.match(/source="Global text" id="\w+"/)} />`);
  expect(changes).toContain('<preamble-replaces source="Thread instructions" />');
  expect(changes).toContain(`<preamble-withdrawn source="${world.home}/gone.md" />`);
  expect(changes).toMatch(/<preamble-repository>.*replaces source="[^"]*r\.md".*REPO-2.*<\/preamble-repository>/s);
  expect(describeChanges(after, after)).toBe('');
});

test('a new order is told without repeating any text', () => {
  const world = createWorld({}, { 'a.md': 'AAA', 'b.md': 'BBB' });
  const changes = describeChanges(world.assemble(['~/a.md', '~/b.md']), world.assemble(['~/b.md', '~/a.md']));
  expect(changes).toMatch(/<preamble-order>\n.*b\.md"\n.*a\.md"\n</);
  expect(changes).not.toMatch(/AAA|BBB/);
});

test('clearing everything withdraws it', () => {
  const world = createWorld();
  expect(describeChanges(world.assemble([{ text: 'A' }]), world.assemble([]))).toContain(
    '<preamble-withdrawn source="Global text"',
  );
});
