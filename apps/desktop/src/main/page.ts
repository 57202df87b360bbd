// The window's page is served from an origin of its own, so that it has none of the rights of a file.
import path from 'node:path';
import { protocol, session } from 'electron';

export const ORIGIN = 'app://preamble';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

/** Before the app is ready. */
export function declarePage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePage(): void {
  session.defaultSession.setPermissionRequestHandler((_, __, decide) => decide(false));
  // Elsewhere than on macOS, the spell checker downloads its dictionaries from Google.
  if (process.platform !== 'darwin') session.defaultSession.setSpellCheckerLanguages([]);
  // Its successor, `handle`, first loads Node's whole fetch, which costs a tenth of the launch.
  protocol.registerFileProtocol('app', ({ url }, respond) => {
    // A URL's path has no `..` left in it, and it is not decoded here.
    const file = path.join(import.meta.dirname, 'renderer', new URL(url).pathname);
    respond({ path: file, headers: { 'content-security-policy': POLICY } });
  });
}
