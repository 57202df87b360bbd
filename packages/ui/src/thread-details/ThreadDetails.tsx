import { AGENT_NAMES, estimateTokens, type Preferences, type Standing, type Thread } from '@preamble/contract';
import { type ReactNode, useId, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { formatPath, formatTokens } from '../controls/format.ts';
import { Switch } from '../controls/Switch.tsx';
import { report } from '../controls/toasts.ts';
import { FieldEditor } from '../fields/FieldEditor.tsx';
import { TokenBar } from '../payload/TokenBar.tsx';
import { openDialog } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { useThread } from '../state/threads.ts';
import { Lineage } from './Lineage.tsx';
import { PayloadDialog } from './PayloadDialog.tsx';
import { useStanding } from './standing.ts';

export function ThreadDetails({ threadId }: { threadId: string }) {
  const thread = useThread(threadId);
  const { standing, error } = useStanding(threadId);
  const hiddenRows = useSettings(({ preferences }) => preferences.hiddenRows);
  if (!thread) return null;
  // What a running agent wrote itself is no news to it, and does not go with the next message.
  const unsent = standing?.state === 'unsent' ? standing.unsentFields : [];
  const shows = (row: Preferences['hiddenRows'][number]) => !hiddenRows.includes(row);
  return (
    <div className="flex flex-col divide-y *:p-4">
      {(shows('instructions') || shows('memory')) && (
        <div className="flex flex-col gap-3">
          {shows('instructions') && (
            <FieldEditor
              owner={threadId}
              name="instructions"
              label="Instructions"
              placeholder="This thread’s role, duties and limits"
              unsent={unsent.includes('instructions')}
            />
          )}
          {shows('memory') && (
            <>
              <FieldEditor
                owner={threadId}
                name="memory"
                label="Memory"
                placeholder="Facts that it should keep in mind"
                unsent={unsent.includes('memory')}
              />
              <AgentWrites thread={thread} />
            </>
          )}
          <p className="text-muted text-xs">
            These guide the agent; they do not restrict it. They go to the model and into its transcripts, so keep
            secrets out.
          </p>
        </div>
      )}
      {shows('payload') && <PayloadRow standing={standing} error={error} />}
      {shows('provider') && <ProviderRow thread={thread} />}
      {shows('lineage') && (
        <Row title="Lineage">
          <Lineage thread={thread} />
        </Row>
      )}
      {hiddenRows.length > 0 && (
        <div>
          <Button
            variant="ghost"
            size="sm"
            className="-ml-2"
            onClick={() => openDialog({ type: 'settings', section: 'thread-details' })}
          >
            Show hidden rows…
          </Button>
        </div>
      )}
    </div>
  );
}

interface RowProps {
  title: string;
  action?: { label: string; run(): void } | undefined;
  children: ReactNode;
}

function Row({ title, action, children }: RowProps) {
  return (
    <div className="flex flex-col gap-1.5">
      <div className="-mt-1 flex h-6 items-center justify-between">
        <h3 className="font-medium">{title}</h3>
        {action && (
          <Button variant="ghost" size="sm" className="-mr-2" onClick={action.run}>
            {action.label}
          </Button>
        )}
      </div>
      {children}
    </div>
  );
}

function AgentWrites({ thread }: { thread: Thread }) {
  const id = useId();
  return (
    <div className="flex items-center justify-between gap-2">
      <label htmlFor={id}>Let the agent write this memory</label>
      <Switch
        id={id}
        checked={thread.agentWritesMemory}
        onCheckedChange={(agentWritesMemory) =>
          call('thread.update', { id: thread.id, agentWritesMemory }).catch(report)
        }
      />
    </div>
  );
}

function PayloadRow({ standing, error }: { standing: Standing | undefined; error: string | undefined }) {
  const [open, setOpen] = useState(false);
  const bytes = standing?.payload.bytes;
  return (
    <Row title="What this thread gets" action={standing && { label: 'View payload', run: () => setOpen(true) }}>
      {standing && <TokenBar payload={standing.payload} />}
      <p className="text-muted text-xs wrap-anywhere">
        {bytes === 0 && 'Nothing beyond what the agent loads by itself. Write a role, or list files in Settings.'}
        {bytes ? `${formatTokens(estimateTokens(bytes))} in every request` : error}
      </p>
      {open && standing && <PayloadDialog standing={standing} first="text" onClose={() => setOpen(false)} />}
    </Row>
  );
}

function ProviderRow({ thread }: { thread: Thread }) {
  const provider = useSettings(({ providers }) => providers.find(({ id }) => id === thread.provider));
  const project = useSettings(({ projects }) => projects.find(({ id }) => id === thread.projectId));
  const configure = () => openDialog({ type: 'settings', section: 'providers', providerId: thread.provider });
  return (
    <Row title="Provider" action={{ label: 'Configure', run: configure }}>
      <dl className="grid grid-cols-[4rem_1fr] gap-y-1 wrap-anywhere [&_dt]:text-muted">
        <dt>Runs</dt>
        <dd>
          {thread.provider} · {provider ? AGENT_NAMES[provider.agent] : 'deleted'}
        </dd>
        <dt>Model</dt>
        <dd>{thread.model ?? provider?.model ?? 'The agent’s default'}</dd>
        <dt>Folder</dt>
        <dd>{formatPath(thread.folder)}</dd>
        {project?.trusted === false && (
          <>
            <dt>Trust</dt>
            <dd>
              <button
                type="button"
                className="rounded text-left text-warning underline underline-offset-2"
                onClick={() => openDialog({ type: 'settings', section: 'projects', projectId: project.id })}
              >
                Not trusted: its files are not sent
              </button>
            </dd>
          </>
        )}
      </dl>
    </Row>
  );
}
