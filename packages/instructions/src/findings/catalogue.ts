// Every finding: its stable code, how much it matters, what is wrong and what to do.
import type { Finding } from '../vocabulary.ts';

/** The words that a finding is made from. Paths are as shown to the user. */
interface Facts {
  agent: string;
  file: string;
  /** The load map's reason, or the detail that the check found. */
  detail: string;
  /** The file whose import or setting leads to `file`. */
  namedBy: string;
}

type Wording = (facts: Facts) => [message: string, fix: string];

const problem = (wording: Wording) => ({ severity: 'problem', wording }) as const;
const warning = (wording: Wording) => ({ severity: 'warning', wording }) as const;
const info = (wording: Wording) => ({ severity: 'info', wording }) as const;

const hidden: Wording = ({ file, detail }) => [
  `Claude Code does not read ${file}: it is ${detail}.`,
  `Put the line "@AGENTS.md" in a CLAUDE.md beside ${file}.`,
];

export const CATALOGUE = {
  'claude-agents-md-hidden': problem(hidden),
  'claude-nested-agents-md-hidden': warning(hidden),
  'codex-cut': problem(({ file, detail }) => [
    `Codex does not get all of ${file}: ${detail}.`,
    'Shorten the AGENTS.md files, or raise project_doc_max_bytes in ~/.codex/config.toml.',
  ]),
  'codex-masked': problem(({ file, detail }) => [
    `Codex does not read ${file}: ${detail}.`,
    'Delete the empty file beside it.',
  ]),
  'codex-untrusted': warning(({ file, detail }) => [
    `Codex does not read ${file}: ${detail}.`,
    'If you trust the project, set its trust_level to "trusted" in ~/.codex/config.toml.',
  ]),
  'gemini-untrusted': warning(({ file }) => [
    `Gemini CLI does not read ${file}: it is set not to trust this folder.`,
    'If you trust the folder, mark it TRUST_FOLDER in ~/.gemini/trustedFolders.json.',
  ]),
  'gemini-trust-unset': info(({ file }) => [
    `Started without Preamble, Gemini CLI does not read ${file} until it trusts this folder.`,
    'Run gemini here once and trust the folder.',
  ]),
  'gemini-reads-nothing': warning(({ file }) => [
    `Gemini CLI gets no project file: it does not read ${file} by default.`,
    'Put {"context": {"fileName": ["AGENTS.md"]}} in .gemini/settings.json, or "@./AGENTS.md" in a GEMINI.md.',
  ]),
  'opencode-instructions-missing': warning(({ file, namedBy }) => [
    `${namedBy} lists ${file} under "instructions", which matches no file.`,
    'Correct the path, or remove it from the list.',
  ]),
  'cursor-md-ignored': warning(({ file }) => [
    `Cursor ignores ${file}: only .mdc files are rules.`,
    'Rename it to end in .mdc, and give it front matter such as "alwaysApply: true".',
  ]),
  'cursor-legacy-file': warning(({ file }) => [
    `${file} is a legacy file, which Cursor may not read.`,
    'Move its text to AGENTS.md, or to a rule in .cursor/rules.',
  ]),
  'cursor-rule-manual': info(({ file }) => [
    `Cursor applies ${file} only when you mention it.`,
    'Unless that is meant, give it "alwaysApply: true", "globs" or a "description".',
  ]),
  'cursor-rule-long': info(({ file, detail }) => [
    `${file} has ${detail}; Cursor advises fewer than 500.`,
    'Split it into several rules.',
  ]),
  'aider-unconfigured': info(({ file }) => [
    `Aider does not read ${file}: it loads only what it is told to.`,
    `Put "read: ${file}" in .aider.conf.yml.`,
  ]),
  'aider-read-missing': problem(({ file, namedBy }) => [
    `${namedBy} makes Aider read ${file}, which does not exist.`,
    'Correct the path under "read". Aider takes it from the start folder.',
  ]),
  'no-project-file': warning(({ agent, file }) => [
    `${agent} gets no project file, although there is ${file}.`,
    `Add ${file} as an entry for ${agent}, or move the shared rules to AGENTS.md.`,
  ]),
  'no-instructions': info(({ agent }) => [
    `${agent} gets no project file at its start, and none here is meant for every session.`,
    'Write an AGENTS.md at the root of the project.',
  ]),
  'import-broken': problem(({ file, detail, namedBy }) => [
    `${namedBy} imports ${file}, which is ${detail}.`,
    'Correct the path, which starts at the importing file. To only mention a path, put it in backticks.',
  ]),
  'import-dropped': warning(({ agent, file, detail, namedBy }) => [
    `${agent} may not get ${file}${namedBy && `, which ${namedBy} imports`}. It ${namedBy ? 'is' : 'leads'} ${detail}.`,
    'Start in a folder that holds the file, or add it as an entry in Preamble.',
  ]),
  'import-refused': warning(({ agent, file, detail, namedBy }) => [
    `${agent} does not get ${file}, which ${namedBy} imports: ${detail}.`,
    'Copy the text to a .md file in the project, and import that by a relative path.',
  ]),
  'import-too-deep': warning(({ agent, file, detail }) => [
    `${agent} does not get ${file}: it is ${detail}.`,
    'Import it from the first file of the chain.',
  ]),
  'file-too-large': problem(({ agent, file, detail }) => [
    `${file} is too large for ${agent}: ${detail}.`,
    'Keep the rules in it, and move reference material to files that the agent reads when it needs them.',
  ]),
  'file-long': info(({ agent, file, detail }) => [
    `${file} has ${detail}, which ${agent} reads in every session. Models follow short files better.`,
    'Move what applies to one area into a file in that folder, or into a rule with a pattern.',
  ]),
  'file-unreadable': problem(({ agent, file, detail }) => [
    `${agent} cannot read ${file}: ${detail}.`,
    'Replace it with a readable file, or remove it.',
  ]),
  'wrong-encoding': problem(({ agent, file }) => [
    `${file} is saved as UTF-16, and ${agent} reads it as UTF-8, so the model gets unreadable bytes.`,
    'Save it as UTF-8.',
  ]),
  'invalid-utf8': warning(({ agent, file }) => [
    `${file} is not valid UTF-8, so ${agent} misreads some of its characters.`,
    'Save it as UTF-8.',
  ]),
  'loaded-twice': warning(({ agent, file, detail }) => [
    `${agent} gets the text of ${file} more than once: ${detail}.`,
    'Remove the copy or the import. A link in its place is loaded once by most agents.',
  ]),
  'link-as-text': problem(({ agent, file, detail }) => [
    `${file} is a link that was checked out as text, so ${agent} gets only the words "${detail}".`,
    `Set core.symlinks to true and check it out again, or replace its text with "@${detail}".`,
  ]),
  'link-leaves-project': warning(({ agent, file, detail }) => [
    `${file} leads out of the project, to ${detail}, and ${agent} sends that file to its model.`,
    'Unless you made the link yourself, replace it with a file in the project.',
  ]),
  'hidden-text': problem(({ file, detail }) => [
    `${file} has characters that hide or reorder text, so the model reads something other than you do: ${detail}.`,
    'Remove them, and find out who put them there.',
  ]),
  'invisible-characters': warning(({ file, detail }) => [
    `${file} has invisible characters: ${detail}.`,
    'Remove them.',
  ]),
} satisfies Record<string, { severity: Finding['severity']; wording: Wording }>;

export type FindingCode = keyof typeof CATALOGUE;
