import type { Rules } from '../templates.ts';

/** What is particular to the wikis of one language. */
export interface Wiki {
  /** The names and aliases of the file and category namespaces. */
  hiddenNamespaces: string[];
  /** The templates that carry part of a sentence. */
  templates: Rules;
}
