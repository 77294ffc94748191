import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ContainerFile } from '../io/container-file.ts';
import { tableOnDisk, VECTOR_FILE_NAME } from '../vectors/file.ts';
import type { VectorMeta } from '../vectors/layout.ts';
import { VectorTable } from '../vectors/table.ts';

export interface LoadOptions {
  from?: string;
  encoding?: string;
  approximate?: boolean;
}

export async function loadVectors(path: string, _options: LoadOptions = {}): Promise<VectorTable> {
  const file = new ContainerFile<VectorMeta>(
    statSync(path).isDirectory() ? join(path, VECTOR_FILE_NAME) : path,
  );
  try {
    const table = tableOnDisk(file);
    return new VectorTable({ ...table, rows: table.readRows() });
  } finally {
    file.close();
  }
}
