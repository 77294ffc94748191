// Each folder of src/kernels/assembly with an index.ts becomes one WebAssembly module, embedded as
// src/kernels/compiled/<folder>.ts. An entry named shared.ts builds <folder>-shared.ts, for shared memory.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE = 'src/kernels/assembly';
const TARGET = 'src/kernels/compiled';
const FLAGS = '-O3 --noAssert --runtime stub --importMemory --enable simd --use abort='.split(' ');
const ENTRIES = [
  { file: 'index.ts', suffix: '', flags: FLAGS },
  {
    file: 'shared.ts',
    suffix: '-shared',
    flags: [...FLAGS, ...'--enable threads --sharedMemory --maximumMemory 65536'.split(' ')],
  },
];

function sourceDigest() {
  const hash = createHash('sha256').update(readFileSync(new URL(import.meta.url)));
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('.ts'));
  for (const name of files.sort()) hash.update(name).update(readFileSync(join(SOURCE, name)));
  return hash.digest('hex');
}

async function compile(entry, flags) {
  const asc = await import('assemblyscript/asc');
  let binary;
  const { error } = await asc.main([entry, '--outFile', 'module.wasm', ...flags], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

export async function compileKernels() {
  mkdirSync(TARGET, { recursive: true });
  const stamp = `// Generated from sources ${sourceDigest()}`;
  for (const folder of readdirSync(SOURCE)) {
    for (const { file, suffix, flags } of ENTRIES) {
      const entry = `${SOURCE}/${folder}/${file}`;
      const output = join(TARGET, `${folder}${suffix}.ts`);
      if (!existsSync(entry)) continue;
      if (existsSync(output) && readFileSync(output, 'utf8').startsWith(stamp)) continue;
      writeFileSync(output, `${stamp}\nexport const wasm: string = '${await compile(entry, flags)}';\n`);
    }
  }
}
