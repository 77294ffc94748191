#!/usr/bin/env node
// CommonJS, because help needs none of the library and so can be spared the start of Node's module loader.
const args = process.argv.slice(2);
const isHelp = ['--help', '-h'].includes(args.pop()) && args.every((name) => /^[a-z]+$/.test(name));

if (isHelp) require('../dist/cli/help.cjs').main(process.argv);
else import('../dist/cli/bundle.js').then(({ main }) => main(process.argv));
