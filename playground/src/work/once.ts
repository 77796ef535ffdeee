import { type Remote, wrap } from "comlink";

/** Runs one job in `thread`, and ends it. Unlike a `Runner`'s, no later job can take its place. */
export async function once<Api, Result>(
  thread: Worker,
  job: (api: Remote<Api>) => Promise<Result>,
): Promise<Result> {
  try {
    return await new Promise((resolve, reject) => {
      thread.addEventListener("message", () => void job(wrap<Api>(thread)).then(resolve, reject), {
        once: true,
      });
      thread.addEventListener("error", () => reject(new Error("needs a worker that cannot run")));
    });
  } finally {
    thread.terminate();
  }
}
