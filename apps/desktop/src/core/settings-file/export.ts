import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { defaultProvider, type Entry, MASK, type Provider, type Settings } from '@preamble/contract';

const isStock = (provider: Provider) =>
  provider.agent !== 'acp' && isDeepStrictEqual(provider, defaultProvider(provider.agent));

/** Only what differs from a new install, and no secret. */
export function exportSettings(settings: Settings, home: string): string {
  const portable = (folder: string) => (folder.startsWith(home + path.sep) ? `~${folder.slice(home.length)}` : folder);
  const brief = ({ id: _, for: filters, enabled, required, offIn, ...source }: Entry) => ({
    ...source,
    ...(filters && filters.join() !== '*' && { for: filters }),
    ...(enabled === false && { enabled }),
    ...(required && { required }),
    ...(offIn?.length && { offIn: offIn.map(portable) }),
  });
  // A new install has the auto-detect row, and import never deletes.
  const noDetect: Entry[] = settings.entries.some((entry) => 'detect' in entry)
    ? []
    : [{ detect: true, enabled: false }];
  const file = {
    version: 1,
    providers: settings.providers
      .filter((provider) => !isStock(provider))
      .map((provider) => ({
        ...provider,
        env: Object.fromEntries(
          Object.entries(provider.env).map(([name, value]) => [name, value === MASK ? `\${${name}}` : value]),
        ),
      })),
    entries: [...settings.entries, ...noDetect].map(brief),
    memory: settings.memory,
    projects: settings.projects.map((project) => ({
      ...project,
      path: portable(project.path),
      entries: project.entries.map(brief),
    })),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
