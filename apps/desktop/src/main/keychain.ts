import { safeStorage } from 'electron';
import type { Keychain } from '../core/store/secrets.ts';

export const keychain: Keychain = {
  // Without a desktop keyring, Chromium on Linux encrypts with a password that everybody knows.
  available: () =>
    safeStorage.isEncryptionAvailable() &&
    !(process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text'),
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (bytes) => safeStorage.decryptString(bytes),
};
