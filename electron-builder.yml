appId: dev.preamble.app
directories:
  output: release
icon: apps/desktop/src/renderer/public/icon.png

files:
  - bin
  - dist
  # Preamble runs the user's own agents. The Claude SDK would bring a copy of Claude Code.
  - "!**/node_modules/@anthropic-ai/claude-agent-sdk-*/**"
  - "!**/node_modules/better-sqlite3/{deps,src}/**"
  - "!**/node_modules/{electron,@electron,@electron-internal,@types,undici,undici-types}/**"
  - "!**/*.map"
# better-sqlite3 ships builds that load in Node and Electron alike.
npmRebuild: false

electronFuses:
  # The `preamble` command runs on the app's own binary.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.developer-tools
  target: [dmg, zip]
win:
  target: nsis
linux:
  category: Development
  # So that the name `preamble` stays free for the command.
  executableName: preamble-app
  target: [deb, tar.gz]
