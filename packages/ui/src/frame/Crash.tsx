import { messageOf } from '@preamble/contract';
import { CircleAlert } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';

export function Crash({ error, onRetry }: { error: unknown; onRetry(): void }) {
  return (
    <main className="flex h-dvh">
      <h1 className="sr-only">Preamble</h1>
      <EmptyState
        icon={CircleAlert}
        title="The window ran into trouble"
        action={<Button onClick={onRetry}>Try again</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    </main>
  );
}
