export * from './requests.ts';
export * from './vocabulary.ts';
