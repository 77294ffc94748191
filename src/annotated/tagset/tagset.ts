export interface Attribute {
  name: string;
  values: string[];
}

/** An attribute that a grammatical class takes, by its place among the tagset's. */
export interface Slot {
  attribute: number;
  isOptional: boolean;
}

export interface TagsetDefinition {
  name: string;
  /** `subst:sg:nom:f`, `NOUN|Gender=Fem|Number=Sing`, or tags without parts. */
  syntax: 'positional' | 'features' | 'atomic';
  /** The first is the grammatical class. */
  attributes: Attribute[];
  /** In a positional tagset, what each class takes, in order. */
  slots?: Slot[][];
}

/** Takes tags apart into a class and attribute values, and puts them together. */
export class Tagset {
  readonly attributes: Attribute[];
  readonly #numbers: Map<string, number>[];

  constructor(readonly definition: TagsetDefinition) {
    this.attributes = definition.attributes;
    this.#numbers = this.attributes.map(({ values }) => new Map(values.map((value, at) => [value, at + 1])));
  }

  /** Whether a tag has more to it than its class. */
  get hasAttributes(): boolean {
    return this.attributes.length > 1;
  }

  /** A number for each attribute: 0 where the tag has none, else 1 + the value's place. */
  parse(tag: string): number[] {
    const parsed = this.#read(tag);
    if (typeof parsed === 'string') throw new RangeError(`${tag}: ${parsed}`);
    return parsed;
  }

  classOf(tag: string): string {
    const { syntax } = this.definition;
    const end = syntax === 'atomic' ? -1 : tag.indexOf(syntax === 'features' ? '|' : ':');
    return end < 0 ? tag : tag.slice(0, end);
  }

  /** Why a tag is outside the tagset, if it is. */
  problemWith(tag: string): string | undefined {
    const parsed = this.#read(tag);
    return typeof parsed === 'string' ? parsed : undefined;
  }

  format(numbers: ArrayLike<number>): string {
    const { syntax, slots } = this.definition;
    const order = slots?.[numbers[0] - 1].map(({ attribute }) => attribute) ?? [...this.attributes.keys()];
    let tag = this.attributes[0].values[numbers[0] - 1];
    for (const attribute of order) {
      if (attribute === 0 || !numbers[attribute]) continue;
      const { name, values } = this.attributes[attribute];
      tag += (syntax === 'features' ? `|${name}=` : ':') + values[numbers[attribute] - 1];
    }
    return tag;
  }

  #read(tag: string): number[] | string {
    const { syntax, slots } = this.definition;
    const [name, ...parts] = syntax === 'atomic' ? [tag] : tag.split(syntax === 'features' ? '|' : ':');
    const numbers = this.attributes.map(() => 0);
    numbers[0] = this.#numbers[0].get(name) ?? 0;
    if (!numbers[0]) return `there is no class "${name}"`;
    const problem = slots ? this.#place(parts, slots[numbers[0] - 1], numbers) : this.#name(parts, numbers);
    return problem ? `${name} ${problem}` : numbers;
  }

  #place(parts: string[], slots: Slot[], numbers: number[]): string | undefined {
    let next = 0;
    for (const { attribute, isOptional } of slots) {
      numbers[attribute] = this.#numbers[attribute].get(parts[next]) ?? 0;
      if (numbers[attribute]) next++;
      else if (!isOptional) {
        const { name, values } = this.attributes[attribute];
        return `needs ${name} (${values.join(', ')})${next < parts.length ? `, not "${parts[next]}"` : ''}`;
      }
    }
    return next < parts.length ? `does not take "${parts[next]}" there` : undefined;
  }

  #name(parts: string[], numbers: number[]): string | undefined {
    for (const part of parts) {
      const [name, value] = part.split('=');
      const attribute = this.attributes.findIndex((known, at) => at > 0 && known.name === name);
      const number = this.#numbers[attribute]?.get(value);
      if (!number) return `does not take "${part}"`;
      numbers[attribute] = number;
    }
    return undefined;
  }
}
