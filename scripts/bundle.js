import { dirname, posix, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';

const EXPLORER = ['index.html', 'icon.svg', 'style.css', 'main.ts', 'map-worker.ts'];

export const bundleExplorer = () =>
  build({
    entryPoints: EXPLORER.map((file) => `src/server/explorer/${file}`),
    outdir: 'dist/explorer',
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
  });

/** Leaves out what a command imports when it runs, and `shared` modules, whose classes must exist just once. */
const leaveLibrary = (shared) => ({
  name: 'leave-library',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, importer, kind }) => {
      if (kind !== 'dynamic-import' && !shared.some((name) => path.endsWith(name))) return undefined;
      const steps = relative('dist', resolve(dirname(importer), path)).split(sep);
      return { path: posix.join('..', ...steps), external: true };
    });
  },
});

/** To import a CommonJS package, Node first parses it for its exports. `require` is spared that. */
const requireCommander = {
  name: 'require-commander',
  setup(bundler) {
    bundler.onResolve({ filter: /^commander$/ }, ({ path }) => ({ path, namespace: 'required' }));
    bundler.onLoad({ filter: /./, namespace: 'required' }, () => ({
      contents: `import { createRequire } from 'node:module';
        export const { Command, CommanderError, InvalidArgumentError, Option } =
          createRequire(import.meta.url)('commander');`,
    }));
  },
};

const COMMANDS = {
  entryPoints: ['./dist/cli/main.js'],
  bundle: true,
  platform: 'node',
  packages: 'external',
};

/** Node takes about half a millisecond to load a module, and the commands' definitions are some fifty. */
export const bundleCommands = () =>
  Promise.all([
    build({
      ...COMMANDS,
      outfile: 'dist/cli/bundle.js',
      format: 'esm',
      plugins: [leaveLibrary(['base/errors.js']), requireCommander],
    }),
    build({
      ...COMMANDS,
      outfile: 'dist/cli/help.cjs',
      format: 'cjs',
      define: { 'import.meta.url': '__filename' },
      plugins: [leaveLibrary([])],
    }),
  ]);
