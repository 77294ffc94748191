#!/usr/bin/env node
// CommonJS, because the build has written out the help, which so is spared the start of Node's module loader.
const args = process.argv.slice(2);
const help =
  ['--help', '-h'].includes(args.pop()) && new Map(require('../dist/help.json')).get(args.join(' '));

// A reader such as `head` may close the pipe early; that is no failure.
const onError = ({ code }) => process.exit(code === 'EPIPE' ? 0 : 1);

if (help) process.stdout.on('error', onError).write(help);
else import('../dist/cli.js').then(({ main }) => main(process.argv));
