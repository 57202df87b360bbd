import { AGENT_NAMES, type Finding, type NamedAgent, type Project } from '@preamble/contract';
import { Check, CircleCheck } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Chip, type Tone } from '../controls/Chip.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { report, toast } from '../controls/toasts.ts';
import { OpenFile } from '../payload/OpenFile.tsx';
import { call } from '../state/shell.ts';
import { type ProjectMap, shortPath } from './map.ts';

export const SEVERITIES: Record<Finding['severity'], { label: string; tone: Tone; rank: number }> = {
  problem: { label: 'Problem', tone: 'danger', rank: 0 },
  warning: { label: 'Warning', tone: 'warning', rank: 1 },
  info: { label: 'Note', tone: 'neutral', rank: 2 },
};

interface Group {
  key: string;
  finding: Finding;
  agents: Set<NamedAgent>;
}

/** Worst first, and once where several agents have the same. */
export function groupFindings(findings: Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const key = JSON.stringify({ ...finding, agent: undefined });
    const group = groups.get(key) ?? { key, finding, agents: new Set() };
    group.agents.add(finding.agent);
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => SEVERITIES[a.finding.severity].rank - SEVERITIES[b.finding.severity].rank);
}

interface Setting {
  map: ProjectMap;
  project: Project;
}

export function Findings({ groups, map, project }: Setting & { groups: Group[] }) {
  if (groups.length === 0)
    return (
      <EmptyState icon={CircleCheck} title="No findings">
        Nothing is wrong from this start folder. To check a package, start in its folder.
      </EmptyState>
    );
  return (
    <ul aria-label="Findings" className="divide-y overflow-y-auto rounded-lg border">
      {groups.map(({ key, finding, agents }) => (
        <li key={key} className="flex flex-wrap items-start gap-x-3 gap-y-1 py-2.5 pr-2 pl-3">
          <span className="flex w-16">
            <Chip tone={SEVERITIES[finding.severity].tone}>{SEVERITIES[finding.severity].label}</Chip>
          </span>
          <div className="min-w-0 grow basis-64 wrap-anywhere">
            <p>{finding.message}</p>
            <p className="text-muted">{finding.fix}</p>
            <p className="mt-0.5 text-muted text-xs">
              {[...agents].map((agent) => AGENT_NAMES[agent]).join(', ')} · {shortPath(finding.path, map)}
            </p>
          </div>
          <div className="flex items-center gap-1">
            <Fix finding={finding} map={map} project={project} />
            <OpenFile path={finding.path} />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Findings are about the bare agent, so Preamble may already make up for one. */
export function isMadeUpFor({ agent, path, entry }: Finding, map: ProjectMap): boolean {
  const slashed = (file: string) => shortPath(file, map).replaceAll('\\', '/');
  const file = slashed(entry?.file ?? path);
  const columns = map.columns.filter((column) => column.agent === agent);
  const added = columns.every(({ adds }) => adds.some(({ source }) => slashed(source) === file));
  const missed = columns.every(({ files }) => files.every((it) => it.path !== path || it.status !== 'loaded'));
  return added && (missed || entry !== undefined);
}

function Fix({ finding, map, project }: Setting & { finding: Finding }) {
  const { agent, entry } = finding;
  if (isMadeUpFor(finding, map))
    return (
      <Chip tone="success">
        <Check />
        {project.trusted ? 'Preamble adds it' : 'Added once trusted'}
      </Chip>
    );
  if (!entry) return null;

  const label = `${entry.file} for ${AGENT_NAMES[agent]}`;
  const add = async () => {
    const { id } = await call('entry.add', { projectId: project.id, source: { file: entry.file }, for: entry.for });
    toast(`Added ${label}`, { undo: () => call('entry.delete', { id }) });
  };
  return (
    <Button size="sm" onClick={() => add().catch(report)}>
      Add {label}
    </Button>
  );
}
