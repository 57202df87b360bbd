export { completePath } from './complete-path.ts';
export { type Disk, type DiskOptions, decodeText, openDisk } from './disk.ts';
export { absolute, homeOf, unwrap, upFrom } from './paths.ts';
export { locate, worktreesOf } from './place.ts';
export { providerEnvironment } from './provider-environment.ts';
export * from './requests.ts';
export * from './vocabulary.ts';
