import type { Project } from '@preamble/contract';
import { FolderGit2, Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Chip } from '../controls/Chip.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatPath } from '../controls/format.ts';
import { report, toast } from '../controls/toasts.ts';
import { LoadMap } from '../load-map/LoadMap.tsx';
import { DeleteProject, MoveProject, TrustProject } from '../projects/questions.tsx';
import { openDialog } from '../state/navigation.ts';
import { call } from '../state/shell.ts';
import { ProjectSelect } from './ProjectSelect.tsx';
import { useSelection } from './selection.ts';

const QUESTIONS = { trust: TrustProject, move: MoveProject, delete: DeleteProject };

async function distrust({ id, name }: Project) {
  await call('project.update', { id, trusted: false });
  toast(`${name} is no longer trusted`, { undo: () => call('project.update', { id, trusted: true }) });
}

export function ProjectsSection() {
  const { project } = useSelection();
  const [asking, setAsking] = useState<keyof typeof QUESTIONS>();
  const Question = asking && QUESTIONS[asking];
  const add = (
    <Button icon={Plus} onClick={() => openDialog({ type: 'add-project' })}>
      Add project
    </Button>
  );
  if (!project)
    return (
      <EmptyState icon={FolderGit2} title="No projects yet" action={add}>
        Add a repository or a folder to see what each agent loads there.
      </EmptyState>
    );
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-5 overflow-y-auto p-5">
      <div className="flex items-center justify-between gap-2">
        <ProjectSelect project={project} />
        {add}
      </div>
      <div className="flex flex-wrap items-center gap-2 rounded-lg border px-4 py-3">
        <div className="min-w-0 grow basis-64">
          <p className="flex items-center gap-2 font-medium wrap-anywhere">
            {formatPath(project.path)}
            <Chip tone={project.trusted ? 'success' : 'warning'}>{project.trusted ? 'Trusted' : 'Not trusted'}</Chip>
          </p>
          <p className="text-muted">
            {project.trusted
              ? 'Agents get this repository’s instructions, hooks and settings.'
              : 'This repository’s instructions, hooks and settings are kept out.'}
          </p>
        </div>
        <div className="flex gap-2">
          <Button
            variant={project.trusted ? 'secondary' : 'primary'}
            onClick={() => (project.trusted ? distrust(project).catch(report) : setAsking('trust'))}
          >
            {project.trusted ? 'Stop trusting' : 'Trust…'}
          </Button>
          <Button onClick={() => setAsking('move')}>Move…</Button>
          <Button onClick={() => setAsking('delete')}>Delete…</Button>
        </div>
      </div>
      <LoadMap key={project.path} project={project} />
      {Question && <Question project={project} onClose={() => setAsking(undefined)} />}
    </div>
  );
}
