import type { ByteStream } from '../../io/bytes.ts';

/** A window on a stream, for parsers that need a whole record in one piece. They advance `at`. */
export class Cursor {
  bytes = Buffer.alloc(0);
  view = new DataView(new ArrayBuffer(0));
  at = 0;
  hasEnded = false;
  #storage = Buffer.alloc(0);
  readonly #parts: AsyncIterator<Uint8Array>;

  constructor(stream: ByteStream) {
    this.#parts = stream[Symbol.asyncIterator]();
  }

  get available(): number {
    return this.bytes.length - this.at;
  }

  /** Reads until `length` bytes are available; false if the stream ends sooner. */
  async fill(length: number): Promise<boolean> {
    while (this.available < length && !this.hasEnded) {
      const { done, value } = await this.#parts.next();
      if (done) this.hasEnded = true;
      else this.#append(value);
    }
    return this.available >= length;
  }

  #append(part: Uint8Array): void {
    const kept = this.available;
    if (kept + part.length > this.#storage.length) {
      this.#storage = Buffer.allocUnsafeSlow(2 * (kept + part.length));
      this.view = new DataView(this.#storage.buffer);
    }
    if (this.at > 0 || this.bytes.buffer !== this.#storage.buffer) this.bytes.copy(this.#storage, 0, this.at);
    this.#storage.set(part, kept);
    this.bytes = this.#storage.subarray(0, kept + part.length);
    this.at = 0;
  }
}
