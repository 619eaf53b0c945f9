/**
 * The worker, which does one task at a time.
 *
 * A page that is opened from a file cannot share memory with a worker, so the only way to stop a
 * task is to end the worker, and its tables with it.
 */

import workerSource from "../target/glue/worker.txt";
import type { Calls, Progress, Reply, Request } from "./worker.js";

/** The milliseconds for which a task that is in the way may go on; longer if tables would be lost. */
const PATIENCE = 250;
const PATIENCE_WITH_TABLES = 4000;

interface Job {
  title: string;
  /** Whether it may be stopped for a task that waits. One that the user asked for must go on. */
  mayYield: () => boolean;
}

interface Task extends Request, Job {
  /** Gets null if the task is stopped. */
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
  progress?: Progress;
  /** When something else began to wait for it. */
  inTheWaySince?: number;
}

export class Background {
  /** Whether the worker has built any table. */
  hasTables = false;
  onChange: () => void = () => {};
  readonly #core: WebAssembly.Module;
  readonly #address = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  #worker: Worker | null = null;
  /** The first is running. */
  #tasks: Task[] = [];

  constructor(core: WebAssembly.Module) {
    this.#core = core;
  }

  get running(): Pick<Task, "title" | "progress"> | undefined {
    return this.#tasks[0];
  }

  /** Makes a call after any earlier ones, which are hurried. Null means that it was stopped. */
  ask<Call extends keyof Calls>(
    job: Job,
    call: Call,
    ...parameters: Parameters<Calls[Call]>
  ): Promise<ReturnType<Calls[Call]> | null> {
    return new Promise<unknown>((resolve, reject) => {
      this.hurry();
      if (this.#tasks.push({ ...job, call, parameters, resolve, reject }) === 1) {
        this.#startFirst();
      }
    }) as Promise<ReturnType<Calls[Call]> | null>;
  }

  /** Stops the running task, if it may yield, unless it ends soon. A table that is being built is waited for. */
  hurry(): void {
    const task = this.#tasks[0];
    if (!task || task.inTheWaySince !== undefined) {
      return;
    }
    task.inTheWaySince = performance.now();
    const timer = setInterval(() => {
      if (this.#tasks[0] !== task) {
        clearInterval(timer);
      } else if (task.progress?.kind === "building" || !task.mayYield()) {
        task.inTheWaySince = performance.now();
      } else if (performance.now() - (task.inTheWaySince ?? 0) >= this.#patience()) {
        this.#endWorker();
        this.#finishFirst().resolve(null);
      }
    }, PATIENCE / 5);
  }

  /** Stops every task, and frees the tables. */
  stop(): void {
    this.#endWorker();
    for (const task of this.#tasks.splice(0)) {
      task.resolve(null);
    }
    this.onChange();
  }

  #patience(): number {
    return this.hasTables ? PATIENCE_WITH_TABLES : PATIENCE;
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.hasTables = false;
  }

  #newWorker(): Worker {
    const worker = new Worker(this.#address);
    const receive = (reply: Reply): void => {
      if (worker === this.#worker) {
        this.#receive(reply);
      }
    };
    worker.addEventListener("message", (event: MessageEvent<Reply>) => receive(event.data));
    worker.addEventListener("error", () =>
      receive({ kind: "error", message: "this browser could not run the search" }),
    );
    worker.postMessage(this.#core);
    return worker;
  }

  #startFirst(): void {
    const task = this.#tasks[0];
    if (task) {
      this.#worker ??= this.#newWorker();
      this.#worker.postMessage({ call: task.call, parameters: task.parameters } satisfies Request);
      if (this.#tasks.length > 1) {
        this.hurry();
      }
    }
    this.onChange();
  }

  #finishFirst(): Task {
    const task = this.#tasks.shift() as Task;
    this.#startFirst();
    return task;
  }

  #receive(reply: Reply): void {
    const task = this.#tasks[0];
    if (!task) {
      return;
    }
    if (reply.kind === "result") {
      this.#finishFirst().resolve(reply.value);
    } else if (reply.kind === "error") {
      // It may have run out of memory, and be unfit for more.
      this.#endWorker();
      this.#finishFirst().reject(new Error(reply.message));
    } else {
      task.progress = reply;
      this.hasTables ||= reply.kind === "building";
      this.onChange();
    }
  }
}
