import { setTimeout as sleep } from "node:timers/promises";
import { latch, type Latch } from "@/tests/support/latch";
import { call, FAULTS, rateLimit, type Reply, type SeenRequest, together } from "@/tests/support/scripted-model";
import { childNames, CHILDREN, EFFECTS_FILE, type Job } from "./jobs";
import { randomFor } from "./random";

const MISBEHAVIOURS = [FAULTS.cut, FAULTS.closed, FAULTS.silent, FAULTS.serverError, FAULTS.overloaded, rateLimit(1)];
const FAULT_ONE_IN = 12;
const LONGEST_REPLY_MS = 1200;
const SIBLINGS_WAIT_MS = 2000;

/** Plays every job's model, slowly enough that work is always in flight, and misbehaves now and then. */
export class Provider {
  faults = 0;
  #jobs: Map<string, Job>;
  #families = new Map<string, Latch>();

  constructor(
    readonly seed: number,
    jobs: Job[],
  ) {
    this.#jobs = new Map(jobs.map((job) => [job.name, job]));
  }

  async answer(request: SeenRequest): Promise<Reply> {
    const { prompt, step, attempt } = request;
    const random = randomFor(this.seed, `${prompt} ${step} ${attempt}`);
    await sleep(random.between(0, LONGEST_REPLY_MS));
    // Never so often that retries would rightly run out.
    if (attempt <= 2 && random.between(1, FAULT_ONE_IN) === 1) {
      this.faults += 1;
      return random.pick(MISBEHAVIOURS);
    }

    const [name = "", child] = prompt.split(".");
    const job = this.#jobs.get(name);
    if (!job) return `${prompt} done`;
    if (child === undefined) return play(job, request);
    if (step === 1) return effect(request, false);
    if (job.does === "fan out") await this.#siblings(name);
    return report(request);
  }

  /** Lets a parent's children finish in the same instant, which is the race that the parent's lock is for. */
  async #siblings(parent: string): Promise<void> {
    const family = this.#families.get(parent) ?? latch();
    this.#families.set(parent, family);
    void family.reached(CHILDREN).then(family.open);
    await Promise.race([family.wait(), sleep(SIBLINGS_WAIT_MS)]);
  }
}

function play(job: Job, request: SeenRequest): Reply {
  if (request.step <= job.effects) return effect(request, job.asks);
  if (job.does === "refused") return FAULTS.badKey;
  if (request.step > job.effects + 1) return report(request);
  const [first, ...others] = childNames(job);
  if (first === undefined) return report(request);
  if (job.does === "background") return call("start_background_task", { task_description: first });
  return together(...[first, ...others].map((prompt) => call("task", { subagent_type: "general", prompt })));
}

function effect({ prompt, step }: SeenRequest, unsandboxed: boolean): Reply {
  // The pause leaves time for a crash between the effect and its result.
  const command = `echo "[${prompt}:${step}]" | tee -a ${EFFECTS_FILE}; sleep 0.1`;
  return call("bash", { command, unsandboxed });
}

/** Passes on all that the model was told, so that a result can be compared with the effects file. */
function report({ prompt, results, userTexts }: SeenRequest): string {
  const told = [...results, ...userTexts.slice(1)].join("\n");
  return [`${prompt} done`, ...(told.match(/\[job-[\d.]+:\d+\]|job-[\d.]+ done/g) ?? [])].join("\n");
}
