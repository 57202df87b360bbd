// What is wrong with a project's instruction files, agent by agent.
import { isUtf8 } from 'node:buffer';
import { basename, dirname, relative, resolve } from 'node:path';
import { openDisk, orNull } from '../disk.ts';
import { leavesProject } from '../load-map/exposures.ts';
import { arrivesAtStart, isBlank, type Load, mayArrive, openLedger, type Source } from '../load-map/ledger.ts';
import { downFrom, inProject, type Start } from '../load-map/start.ts';
import { loadsOf, type Survey, survey } from '../load-map/survey.ts';
import { isInside } from '../paths.ts';
import type { MapRequest } from '../requests.ts';
import { AGENT_NAMES, type Finding, LIMITS } from '../vocabulary.ts';
import { CATALOGUE, type FindingCode } from './catalogue.ts';
import { unseenCharacters } from './characters.ts';

const ADVISED_LINES = { claude: 200, cursor: 500, others: 1000 };
/** Shorter texts, such as "@AGENTS.md", repeat for good reasons. */
const LEAST_REPEAT = 20;
const SEVERITIES: Finding['severity'][] = ['problem', 'warning', 'info'];
/** What an agent that has nothing could be given, the best first. */
const ON_OFFER = [
  'AGENTS.md',
  'CLAUDE.md',
  '.claude/CLAUDE.md',
  'GEMINI.md',
  '.github/copilot-instructions.md',
  'CONVENTIONS.md',
  '.cursorrules',
];
const WITH_RULES = ['claude', 'cursor', 'copilot'] as const;

function finding(
  { agent, start }: Survey,
  code: FindingCode,
  load: Pick<Load, 'path' | 'namedBy'>,
  detail = '',
): Finding {
  const shown = (path: string) => (isInside(start.root, path) ? relative(start.root, path) : path);
  const { severity, wording } = CATALOGUE[code];
  const [message, fix] = wording({
    agent: AGENT_NAMES[agent],
    file: shown(load.path),
    namedBy: shown(load.namedBy ?? ''),
    detail,
  });
  // A finding points at a file that can be opened and mended.
  const path = start.disk.lstat(load.path).ok ? load.path : (load.namedBy ?? load.path);
  return { code, severity, agent, path, message, fix };
}

/** The flaws that the load rules came across. A text that the agent gets by another route is not lost. */
function flaws(surveyed: Survey): Finding[] {
  const arriving = surveyed.loads.filter(({ status }) => status === 'loaded' || status === 'on_demand');
  const holds = (whole: string, part: string) =>
    part.length >= LEAST_REPEAT ? whole.includes(part) : part !== '' && whole.trim() === part;
  const arrivesAnyway = ({ real, text }: Load) =>
    arriving.some((other) => other.real === real || holds(other.text, text.trim()));
  const found = surveyed.loads.flatMap((load) => {
    if (!load.flaw || (load.status !== 'loaded' && arrivesAnyway(load))) return [];
    // An AGENTS.md above the project is somebody else's, and the project's own files rightly win over it.
    if (load.flaw === 'claude-agents-md-hidden' && load.scope !== 'project') return [];
    return finding(surveyed, load.flaw, load, load.reason);
  });
  // Distrust has one cause, however many files it holds back.
  const first = found.find(({ code }) => code.endsWith('-untrusted'));
  return found.filter((each) => each.code !== first?.code || each === first);
}

/** Where git cannot make links, it writes a file that holds only the target. */
function linkTarget({ path, text }: Load, { start }: Survey): string | undefined {
  const target = text.trim();
  if (!/^[^\s@]{1,200}\.\w+$/.test(target)) return undefined;
  const resolved = resolve(dirname(path), target);
  return resolved !== path && orNull(start.disk.stat(resolved))?.isFile() ? target : undefined;
}

function sizeFlaw({ agent }: Survey, load: Load): [FindingCode, string] | undefined {
  const lines = load.text.trimEnd().split('\n').length;
  if (load.loadedBytes > LIMITS.file)
    return ['file-too-large', `its ${load.bytes} bytes take much of the model's context before any work is done`];
  if (agent === 'cursor' && load.path.endsWith('.mdc') && lines > ADVISED_LINES.cursor)
    return ['cursor-rule-long', `${lines} lines`];
  const advised = agent === 'claude' ? ADVISED_LINES.claude : ADVISED_LINES.others;
  return load.status === 'loaded' && lines > advised ? ['file-long', `${lines} lines`] : undefined;
}

function contentFlaws(surveyed: Survey, load: Load): Finding[] {
  const about = (code: FindingCode, detail?: string) => finding(surveyed, code, load, detail);
  if (load.scope !== 'project' || !(mayArrive(load) || load.own) || load.flaw === 'wrong-encoding') return [];
  // Auto-detect sends the agent's own files too, so what hides in them matters even if the agent skips them.
  const unseen = unseenCharacters(load.text);
  const found = unseen ? [about(unseen.code, unseen.detail)] : [];
  if (!mayArrive(load)) return found;
  const target = linkTarget(load, surveyed);
  const size = sizeFlaw(surveyed, load);
  if (target) found.push(about('link-as-text', target));
  if (size) found.push(about(...size));
  if (load.raw && !isUtf8(load.raw)) found.push(about('invalid-utf8'));
  if (leavesProject(surveyed, load)) found.push(about('link-leaves-project', load.real));
  return found;
}

function repeats(surveyed: Survey): Finding[] {
  const { agent, start, loads } = surveyed;
  const firstWithText = new Map<string, Load>();
  return loads.filter(arrivesAtStart).flatMap((load) => {
    const text = load.text.trim();
    const first = firstWithText.get(text);
    if (!first && text.length >= LEAST_REPEAT) firstWithText.set(text, load);
    if (first) return finding(surveyed, 'loaded-twice', load, `${relative(start.root, first.path)} has the same`);
    if (load.copies < 2) return [];
    const repeat = finding(surveyed, 'loaded-twice', load, 'another file that it loads imports it');
    // That import is how Claude Code is meant to be given AGENTS.md.
    return agent === 'copilot' && basename(load.path) === 'AGENTS.md' ? { ...repeat, severity: 'info' } : repeat;
  });
}

/** A standard file if there is one, else a rule that another agent always loads. */
function bestOffer(start: Start): Source | undefined {
  const isFit = (file: Source) => !isBlank(file) && inProject(start, file.real);
  const ledger = openLedger(start);
  return (
    ON_OFFER.flatMap((name) => ledger.openAll(downFrom(start.root, start.folder), [name])).find(isFit) ??
    WITH_RULES.flatMap((agent) => loadsOf(agent, { ...start, args: [] })).find(
      (load) => load.own && load.scope === 'project' && load.status === 'loaded' && isFit(load),
    )
  );
}

function nothingLoaded(surveyed: Survey): Finding[] {
  const { agent, start, loads } = surveyed;
  const ofProject = loads.filter(({ scope }) => scope === 'project');
  const isServed = (load: Load) => mayArrive(load) && load.status !== 'on_demand' && load.status !== 'unverified';
  const isExplained = (load: Load) => load.excluded || (load.own && load.flaw);
  if (ofProject.some((load) => isServed(load) || isExplained(load))) return [];

  const offer = bestOffer(start);
  if (!offer) return [finding(surveyed, 'no-instructions', { path: start.root })];
  const isDetected = loads.some(({ path, own }) => own && path === offer.path);
  let code: FindingCode = 'no-project-file';
  if (agent === 'aider') code = 'aider-unconfigured';
  if (agent === 'gemini' && isDetected) code = 'gemini-reads-nothing';
  const entry = { file: relative(start.root, offer.path), for: [`agent:${agent}`] };
  return [{ ...finding(surveyed, code, offer), ...(!isDetected && { entry }) }];
}

/** Gemini has not been asked about most folders, a fresh checkout among them. That must not hide the other findings. */
function unsetTrust(surveyed: Survey): Finding[] {
  if (surveyed.agent !== 'gemini') return [];
  const bare = loadsOf('gemini', { ...surveyed.start, trusted: undefined });
  const first = surveyed.loads.find(
    (load) =>
      load.scope === 'project' && arrivesAtStart(load) && !bare.some((as) => as.path === load.path && mayArrive(as)),
  );
  return first ? [finding(surveyed, 'gemini-trust-unset', first)] : [];
}

/** The worst first. It judges the project as a trusted one, whatever the request says. */
export function findProblems(request: MapRequest, disk = openDisk()): Finding[] {
  return survey({ ...request, trusted: true }, disk)
    .flatMap((surveyed) => [
      ...flaws(surveyed),
      ...surveyed.loads.flatMap((load) => contentFlaws(surveyed, load)),
      ...repeats(surveyed),
      ...nothingLoaded(surveyed),
      ...(request.trusted === undefined ? unsetTrust(surveyed) : []),
    ])
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
