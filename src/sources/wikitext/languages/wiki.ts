import type { Rules } from '../templates.ts';

/** What is particular to the wikis of one language. */
export interface Wiki {
  /** The names and aliases of the file and category namespaces. */
  hiddenNamespaces: string[];
  /** The templates that carry part of a sentence, and the marks that are known to carry none. */
  templates: Rules;
  /** Those whose names mean something else on other wikis. */
  localTemplates?: Rules;
}
