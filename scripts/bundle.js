import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as esbuild from 'esbuild';
import * as rolldown from 'rolldown';

const ENTRIES = {
  index: 'src/index.ts',
  browser: 'src/browser.ts',
  cli: 'src/cli/main.ts',
  worker: 'src/jobs/worker.ts',
};
const JOBS = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.job.ts'))
  .map((path) => [`jobs/${path.slice(0, -'.job.ts'.length)}`, `src/${path}`]);
/** What must start quickly. */
const STARTS = {
  cli: [ENTRIES.cli],
  lookups: ['src/api/lookups.ts'],
  tag: ['src/api/tag.ts'],
  threads: [
    ENTRIES.worker,
    ...JOBS.map(([, path]) => path).filter((path) => /^src.(counts|reduce|sources)/.test(path)),
  ],
};
/** Threads have no use for the command line, and only the server for JSON Schema. */
const OWN_CHUNKS = /^\0commander|[\\/]src[\\/]cli[\\/]|json-schema/;
const EXPLORER = ['index.html', 'icon.svg', 'style.css', 'main.ts', 'map-worker.ts'];

/** To import a CommonJS package, Node first parses it for its exports. `require` is spared that. */
const requireCommander = {
  name: 'require-commander',
  resolveId: { filter: { id: /^commander$/ }, handler: () => '\0commander' },
  load: {
    filter: { id: /^\0commander$/ },
    handler: () => `import { createRequire } from 'node:module';
      export const { Command, CommanderError,  } = createRequire(import.meta.url)('commander');`,
  },
};

/** The modules that `paths` lead to by the given kinds of import. */
function reachedFrom(paths, graph, kinds = ['importedIds']) {
  const reached = new Set(paths.map((path) => resolve(path)));
  for (const module of reached)
    for (const next of kinds.flatMap((kind) => graph.getModuleInfo(module)?.[kind] ?? [])) reached.add(next);
  return reached;
}

/** Node takes about a millisecond to load a file, so the modules that the same starts need share one. */
function chunkNamer() {
  let needs;
  let portable;
  return (id, graph) => {
    needs ??= Object.entries(STARTS).map(([name, paths]) => [name, reachedFrom(paths, graph)]);
    portable ??= reachedFrom([ENTRIES.browser], graph, ['importedIds', 'dynamicallyImportedIds']);
    const names = needs.filter(([, needed]) => needed.has(id)).map(([name]) => name);
    // A page that has no use for this file's schemas can then drop them, and zod.
    if (id === resolve('src/api/portable.ts')) return 'portable';
    if (names.every((name) => name === 'threads') || OWN_CHUNKS.test(id)) return null;
    // Every command loads all that the command line does.
    const users = names.includes('cli')
      ? names.filter((name) => name === 'cli' || name === 'threads')
      : names;
    // What a browser may load never shares a file with what needs Node.
    return [...users, portable.has(id) ? 'portable' : 'node'].join('-');
  };
}

/** The library, the command and the threads, as one set of files in which each module exists once. */
export async function bundleProgram() {
  const { output } = await rolldown.build({
    input: { ...ENTRIES, ...Object.fromEntries(JOBS) },
    platform: 'node',
    // Of the packages only zod is taken in: it is a hundred files, of which little is used.
    external: (id) => /^(?!zod\b|commander$|src\/)(?:node:|[@a-z][^:]*$)/.test(id),
    plugins: [requireCommander],
    treeshake: { moduleSideEffects: false },
    preserveEntrySignatures: 'allow-extension',
    write: false,
    output: {
      chunkFileNames: 'chunks/[name]-[hash].js',
      comments: { jsdoc: false },
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ name: chunkNamer(), debugName: 'starts' }],
      },
    },
  });
  return output;
}

const bundleExplorer = () =>
  esbuild.build({
    entryPoints: EXPLORER.map((file) => `src/server/explorer/${file}`),
    outdir: 'dist/explorer',
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });

/** The help of a command and of those below it, each after the words that name it. */
function helpPages(command, path = []) {
  let text = '';
  command.configureOutput({ writeOut: (more) => (text += more) }).outputHelp();
  return [
    [path.join(' '), text],
    ...command.commands.flatMap((member) => helpPages(member, [...path, member.name()])),
  ];
}

/** Leaves alone a file that is up to date, since a running command may be reading it. */
function update(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

export async function writeBundles() {
  const [program, { outputFiles }] = await Promise.all([bundleProgram(), bundleExplorer()]);
  const files = new Map([
    ...program.map(({ fileName, code }) => [resolve('dist', fileName), code]),
    ...outputFiles.map(({ path, text }) => [path, text]),
  ]);
  for (const [path, text] of files) update(path, text);
  for (const name of readdirSync('dist', { recursive: true })) {
    if (/\.c?js$/.test(name) && !files.has(resolve('dist', name))) rmSync(join('dist', name));
  }
  update('dist/chunks/zod.LICENSE', readFileSync('node_modules/zod/LICENSE', 'utf8'));
  const { createProgram } = await import('../dist/cli.js');
  update('dist/help.json', JSON.stringify(helpPages(createProgram())));
}
