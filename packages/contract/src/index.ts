export * from '@preamble/instructions/vocabulary';
export * from './bridge.ts';
export * from './events.ts';
export * from './log.ts';
export * from './operations.ts';
export * from './records.ts';
export * from './settings.ts';
export * from './values.ts';
