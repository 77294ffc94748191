import { basename, resolve } from 'node:path';
import { findExplainer } from '../api/explain.ts';
import { type HalvecError, UsageError } from '../base/errors.ts';
import type { Explainer } from '../space/explain.ts';
import type { VectorTable } from '../vectors/table.ts';
import { SearchQueue } from './search-queue.ts';

export interface Space {
  name: string;
  table: VectorTable;
  queue: SearchQueue;
  /** Or the reason why there is none. */
  explainer: Explainer | HalvecError;
  /** Where it stands to the training of the served tagger. */
  training?: 'before' | 'after';
  /** The same, with a table that infers. It is made when it is first asked for. */
  inferring?: Space;
}

export function inferringIf(infer: boolean, space: Space): Space {
  if (!infer) return space;
  const table = space.table.inferring();
  space.inferring ??= { ...space, table, queue: new SearchQueue(table) };
  return space.inferring;
}

/** The tables being served. Each goes by the last part of its path, which gives away none of the rest. */
export class Spaces {
  readonly all: Space[] = [];

  async add(path: string, table: VectorTable): Promise<void> {
    const stem = basename(resolve(path));
    let name = stem;
    for (let copy = 2; this.all.some((space) => space.name === name); copy++) name = `${stem}-${copy}`;
    const explainer = await findExplainer(path, name);
    this.all.push({ name, table, queue: new SearchQueue(table), explainer });
  }

  /** The space of that name or, given none, the one at a position. */
  find(name: string | undefined, position = 0): Space {
    const space = name === undefined ? this.all[position] : this.all.find((space) => space.name === name);
    if (space) return space;
    const wanted = name === undefined ? ['vectors', 'second space'][position] : `space named "${name}"`;
    const advice =
      name === undefined || this.all.length === 0
        ? 'Name the vectors when you start it.'
        : `It has: ${this.all.map((space) => space.name).join(', ')}.`;
    throw new UsageError(`this server has no ${wanted}. ${advice}`);
  }
}
