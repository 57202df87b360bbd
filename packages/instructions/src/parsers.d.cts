export function markdownIt(): typeof import('markdown-it');
export function picomatch(): typeof import('picomatch');
export function yaml(): typeof import('yaml');
export function jsonc(): typeof import('jsonc-parser');
export function toml(): typeof import('smol-toml');
