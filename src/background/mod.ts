// Work that nobody waits for. A hook leaves a request and starts a worker, which does the one job at
// low priority and ends. There is no daemon.
export { beginEpoch, epochOf } from "./epoch.ts";
export { cancelJob, type JobKind, requestOf, startJob } from "./requests.ts";
export { dismissRun, endRun, joinRun, type Slot } from "./slot.ts";
export { Worker } from "./worker.ts";
