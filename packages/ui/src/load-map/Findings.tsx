import { AGENT_NAMES, type Finding } from '@preamble/contract';
import { Check } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Chip, type Tone } from '../controls/Chip.tsx';
import { report, toast } from '../controls/toasts.ts';
import { OpenFile } from '../payload/OpenFile.tsx';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { type ProjectMap, shortPath } from './map.ts';

const SEVERITIES: Record<Finding['severity'], { label: string; tone: Tone; rank: number }> = {
  problem: { label: 'Problem', tone: 'danger', rank: 0 },
  warning: { label: 'Warning', tone: 'warning', rank: 1 },
  info: { label: 'Note', tone: 'neutral', rank: 2 },
};

export function Findings({ map, projectId }: { map: ProjectMap; projectId: string }) {
  if (map.findings.length === 0) return <p className="text-muted">No findings from this start folder.</p>;
  const alike = Map.groupBy(
    map.findings.toSorted((a, b) => SEVERITIES[a.severity].rank - SEVERITIES[b.severity].rank),
    ({ agent: _, ...finding }) => JSON.stringify(finding),
  );
  return (
    <ul aria-label="Findings" className="divide-y rounded-lg border">
      {[...alike].map(([key, findings]) => {
        const [finding] = findings;
        if (!finding) return null;
        const { tone, label } = SEVERITIES[finding.severity];
        const agents = new Set(findings.map(({ agent }) => AGENT_NAMES[agent]));
        return (
          <li key={key} className="flex flex-wrap items-start gap-x-3 gap-y-1 py-2.5 pr-2 pl-3">
            <span className="flex w-16">
              <Chip tone={tone}>{label}</Chip>
            </span>
            <div className="min-w-0 grow basis-64 wrap-anywhere">
              <p>{finding.message}</p>
              <p className="text-muted">{finding.fix}</p>
              <p className="mt-0.5 text-muted text-xs">
                {[...agents].join(', ')} · {shortPath(finding.path, map)}
              </p>
            </div>
            <div className="flex items-center gap-1">
              {finding.entry && <Fix finding={finding} entry={finding.entry} map={map} projectId={projectId} />}
              <OpenFile path={finding.path} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}

interface FixProps {
  finding: Finding;
  entry: NonNullable<Finding['entry']>;
  map: ProjectMap;
  projectId: string;
}

function Fix({ finding, entry, map, projectId }: FixProps) {
  const trusted = useSettings(({ projects }) => projects.find(({ id }) => id === projectId)?.trusted);
  const mended = map.columns
    .filter(({ agent }) => agent === finding.agent)
    .every(({ adds }) => adds.some(({ source }) => shortPath(source, map).replaceAll('\\', '/') === entry.file));
  const label = `${entry.file} for ${AGENT_NAMES[finding.agent]}`;

  async function add() {
    const { id } = await call('entry.add', { projectId, source: { file: entry.file }, for: entry.for });
    toast(`Added ${label}`, { undo: () => call('entry.delete', { id }) });
  }

  return mended ? (
    <Chip tone="success">
      <Check />
      {trusted ? 'Preamble adds it' : 'Added once trusted'}
    </Chip>
  ) : (
    <Button size="sm" onClick={() => add().catch(report)}>
      Add {label}
    </Button>
  );
}
