import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Queue } from 'bullmq';
import { HalvecError } from '../base/errors.ts';
import { version } from '../io/package-info.ts';
import { readValue, writeValue } from '../io/value-file.ts';
import type { Task } from '../jobs/worker.ts';
import { type Message, resultPath } from './connection.ts';

const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 500 },
  removeOnComplete: true,
  removeOnFail: { age: 3600 },
};

interface Pending {
  request: string;
  name: string;
  resolve(): void;
  reject(error: unknown): void;
}

/** Puts jobs on the queue. The shared folder holds the truth, so nothing is lost if Redis forgets. */
export class Dispatcher {
  readonly #pending = new Map<string, Pending>();
  #failure?: { error: unknown };

  constructor(
    private readonly queue: Queue<Message>,
    private readonly folder: string,
  ) {}

  async run<Result>(task: Task): Promise<Result> {
    const id = randomUUID();
    const request = join(this.folder, id);
    try {
      await writeValue(request, task);
      if (this.#failure) throw this.#failure.error;
      await new Promise<void>((resolve, reject) => {
        const pending = { request, name: task.name, resolve, reject };
        this.#pending.set(id, pending);
        // If Redis is away just now, `check` queues the job later.
        this.#enqueue(id, pending).catch(() => {});
      });
      return readValue(resultPath(request));
    } finally {
      this.#pending.delete(id);
      await Promise.all([request, resultPath(request)].map((path) => rm(path, { force: true })));
    }
  }

  /** Settles a job that has ended, and queues one again that Redis no longer knows. */
  async check(id: string): Promise<void> {
    const pending = this.#pending.get(id);
    if (!pending) return;
    const isDone = (): boolean => !this.#pending.has(id) || existsSync(resultPath(pending.request));
    const state = isDone() ? 'completed' : await this.queue.getJobState(id);
    if (isDone()) pending.resolve();
    else if (state === 'unknown') await this.#enqueue(id, pending);
    else if (state === 'failed') pending.reject(new HalvecError((await this.queue.getJob(id))?.failedReason));
  }

  async checkAll(): Promise<void> {
    await Promise.all([...this.#pending.keys()].map((id) => this.check(id)));
  }

  /** Fails every job, now and later. A worker drops those still queued, since their files are gone. */
  stop(error: unknown): void {
    this.#failure ??= { error };
    for (const { reject } of this.#pending.values()) reject(error);
  }

  async #enqueue(jobId: string, { name, request }: Pending): Promise<void> {
    await this.queue.add(name, { request, version }, { ...JOB_OPTIONS, jobId });
  }
}
