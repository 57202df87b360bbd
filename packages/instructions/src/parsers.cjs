// Most calls need none of these, and loading them takes longer than a whole call. The library is synchronous,
// and `require` is the one lazy import that both Node and bundlers follow.
exports.markdownIt = () => require('markdown-it');
exports.picomatch = () => require('picomatch');
exports.yaml = () => require('yaml');
exports.jsonc = () => require('jsonc-parser');
exports.toml = () => require('smol-toml');
