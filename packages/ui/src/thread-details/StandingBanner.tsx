import { isBusy, LIMITS, type Standing, utf8Bytes } from '@preamble/contract';
import { useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { Confirm } from '../controls/Confirm.tsx';
import { formatTokens, withShortPaths } from '../controls/format.ts';
import { report } from '../controls/toasts.ts';
import { useDrafts } from '../fields/store.ts';
import { hasRoom } from '../frame/room.ts';
import { FIXES } from '../log/fixes.ts';
import { openDialog, useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { useThread } from '../state/threads.ts';
import { compactThread } from '../threads/actions.ts';
import { PayloadDialog } from './PayloadDialog.tsx';
import { useStanding } from './standing.ts';

/** Says so whenever the agent's instructions are not the ones that the user sees. */
export function StandingBanner({ threadId }: { threadId: string }) {
  const { standing, error } = useStanding(threadId);
  const thread = useThread(threadId);
  const providers = useSettings((settings) => settings.providers);
  const unsaved = useDrafts((drafts) =>
    Object.values(drafts).find(
      ({ owner, text, error, conflict }) =>
        ['global', thread?.projectId, threadId].includes(owner) &&
        (error || conflict || utf8Bytes(text) > LIMITS.field),
    ),
  );

  if (unsaved) {
    const show = () => {
      if (unsaved.owner !== threadId) openDialog({ type: 'settings', section: 'memory' });
      else if (hasRoom('details')) useNavigation.setState({ detailsOpen: true });
      else openDialog({ type: 'details' });
    };
    return (
      <Callout
        tone="warning"
        actions={
          <Button size="sm" onClick={show}>
            Show
          </Button>
        }
      >
        Your edit to the {unsaved.name} is not saved. The agent gets the last saved text.
      </Callout>
    );
  }
  // A failed turn has the same cause in its log, with the same way out.
  if (error && thread && thread.status !== 'failed') {
    const fix = FIXES[providers.some(({ id }) => id === thread.provider) ? 'folder' : 'providers'];
    return (
      <Callout
        tone="warning"
        actions={
          <Button size="sm" onClick={() => openDialog(fix.place(thread))}>
            {fix.label}
          </Button>
        }
      >
        {withShortPaths(error)}
      </Callout>
    );
  }
  if (!standing) return null;
  if (standing.payload.refusal) {
    const fix = () => openDialog({ type: 'settings', section: 'instructions' });
    return (
      <Callout
        tone="warning"
        actions={
          <Button size="sm" onClick={fix}>
            Fix in settings
          </Button>
        }
      >
        {withShortPaths(standing.payload.refusal)}
      </Callout>
    );
  }
  if (standing.state === 'changed_on_disk' || standing.cacheCost > 0)
    return <Changed key={threadId} threadId={threadId} standing={standing} />;
  if (!standing.oldTextInHistory) return null;
  return (
    <Callout
      actions={
        <Button size="sm" disabled={thread && isBusy(thread)} onClick={() => compactThread(threadId).catch(report)}>
          Compact now
        </Button>
      }
    >
      Instructions that have since been changed or withdrawn stay in the agent’s history until it is compacted.
    </Callout>
  );
}

function Changed({ threadId: id, standing }: { threadId: string; standing: Standing }) {
  const [showDiff, setShowDiff] = useState(false);
  const [wouldKill, setWouldKill] = useState<string[]>([]);
  const onDisk = standing.state === 'changed_on_disk';
  const reload = () => call('thread.reload', { id }).then(({ wouldKill }) => setWouldKill(wouldKill), report);
  return (
    <>
      <Callout
        tone={onDisk ? 'warning' : 'neutral'}
        actions={
          <>
            {standing.diff && (
              <Button size="sm" variant="ghost" onClick={() => setShowDiff(true)}>
                Show changes
              </Button>
            )}
            {onDisk && (
              <Button size="sm" onClick={reload}>
                Reload
              </Button>
            )}
          </>
        }
      >
        {onDisk
          ? 'Instructions changed since this session started.'
          : 'Not sent yet: the changed instructions go with your next message.'}
        {!onDisk && <span className="text-muted"> {formatTokens(standing.cacheCost)} will miss the prompt cache.</span>}
      </Callout>
      {showDiff && <PayloadDialog standing={standing} first="changes" onClose={() => setShowDiff(false)} />}
      {wouldKill.length > 0 && (
        <Confirm
          title="Reload and end background commands?"
          action="End them and reload"
          danger
          onConfirm={() => call('thread.reload', { id, force: true })}
          onClose={() => setWouldKill([])}
        >
          <p>A reload restarts the agent. It keeps the conversation, but these commands end:</p>
          <pre className="whitespace-pre-wrap rounded-md bg-fill p-2.5 font-mono text-xs">{wouldKill.join('\n')}</pre>
        </Confirm>
      )}
    </>
  );
}
