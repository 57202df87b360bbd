import { type Finding, findProblems, type NamedAgent } from '@preamble/instructions';
import { cell, mapRequest, pathWriter, printLines, type Style, styled } from './load-tables.ts';
import { printJson } from './output.ts';

type Severity = Finding['severity'];

const STYLES: Record<Severity, Style> = { problem: 'red', warning: 'yellow', info: 'cyan' };
const COUNTED_AS: Record<Severity, string> = { problem: 'problem', warning: 'warning', info: 'note' };

/** One fault that several agents share is shown once. */
function report(findings: Finding[], written: (path: string) => string): string[] {
  const keyOf = ({ severity, code, path, fix }: Finding) => [severity, code, path, fix].join('\0');
  const groups = [...Map.groupBy(findings, keyOf).values()];
  const lines = groups.flatMap((group) => {
    const { severity, code, path, fix } = group[0] as Finding;
    const agents = [...new Set(group.map(({ agent }) => agent))].join(', ');
    return [
      `${styled(STYLES[severity], severity.padEnd(7))}  ${styled('bold', written(path))}  ${styled('dim', `${code} (${agents})`)}`,
      ...[...new Set(group.map(({ message }) => message)), `Fix: ${fix}`].map((text) => `         ${cell(text)}`),
      '',
    ];
  });
  const counts = Object.entries(COUNTED_AS).map(([severity, word]) => {
    const { length } = groups.filter(([first]) => first?.severity === severity);
    return `${length} ${word}${length === 1 ? '' : 's'}`;
  });
  return [...lines, counts.join(', ')];
}

export function checkCommand(
  dir: string | undefined,
  options: { agent?: NamedAgent[]; failOn: 'problem' | 'warning'; json?: boolean },
): number {
  const request = mapRequest(dir, options.agent);
  const findings = findProblems(request);
  if (options.json) printJson({ findings });
  else printLines(report(findings, pathWriter(request)));
  return findings.some(({ severity }) => severity === 'problem' || severity === options.failOn) ? 1 : 0;
}
