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

/** Leaves out what a command imports when it runs, and the error classes, which `instanceof` needs just once. */
const leaveLibrary = {
  name: 'leave-library',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, importer, kind }) => {
      if (kind !== 'dynamic-import' && !path.endsWith('base/errors.js')) return undefined;
      const steps = relative('dist', resolve(dirname(importer), path)).split(sep);
      return { path: posix.join('..', ...steps), external: true };
    });
  },
};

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

/** Node takes about half a millisecond to load a module, and the commands' definitions are some fifty. */
export const bundleCommands = () =>
  build({
    entryPoints: ['./dist/cli/main.js'],
    outfile: 'dist/cli/bundle.js',
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins: [leaveLibrary, requireCommander],
  });
