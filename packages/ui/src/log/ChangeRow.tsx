import type { LogItem } from '@preamble/contract';
import { History } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Chip } from '../controls/Chip.tsx';
import { DiffView } from '../controls/DiffView.tsx';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { AUTHORS } from './authors.ts';
import { Fold } from './Fold.tsx';

export function ChangeRow({ item }: { item: LogItem & { kind: 'change' } }) {
  return (
    <Fold
      icon={History}
      label={`${item.what} changed by ${AUTHORS[item.author]}`}
      startsOpen={item.author === 'agent' && !item.undone}
      action={
        item.undone ? (
          <Chip>Undone</Chip>
        ) : (
          <Button size="sm" onClick={() => call('log.undo', { id: item.id }).catch(report)}>
            Undo
          </Button>
        )
      }
    >
      <DiffView diff={item.diff} />
    </Fold>
  );
}
