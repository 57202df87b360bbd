import type { Field } from '@preamble/contract';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { DiffView } from '../controls/DiffView.tsx';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { diffOf, unionOf } from './compare.ts';
import { flushFields } from './flush.ts';
import { type Draft, dropDraft, putDraft } from './store.ts';

export function Conflict({ draft, field, onChoose }: { draft: Draft; field: Field; onChoose(): void }) {
  function keep(text: string) {
    putDraft({ ...draft, text, base: field.revision, edit: crypto.randomUUID(), conflict: false });
    flushFields();
    onChoose();
  }
  /** What was typed since the conflict goes into the history too: the save is still stale. */
  async function giveWay() {
    const { owner, name, text, base, edit } = draft;
    await call('field.save', { owner, name, text, base, edit });
    dropDraft(draft);
    onChoose();
  }

  return (
    <>
      <Callout
        tone="danger"
        actions={
          <>
            <Button size="sm" variant="primary" onClick={() => keep(unionOf(field.text, draft.text))}>
              Keep both
            </Button>
            <Button size="sm" onClick={() => keep(draft.text)}>
              Keep mine
            </Button>
            <Button size="sm" onClick={() => giveWay().catch(report)}>
              Keep theirs
            </Button>
          </>
        }
      >
        This was changed elsewhere while you typed. Both texts are in the history. Below, − is theirs and + is yours.
      </Callout>
      <DiffView diff={diffOf(field.text, draft.text)} />
    </>
  );
}
