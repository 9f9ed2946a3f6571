"""Plays the steps on standard input, and prints what they cost, with the workers that they leave.

Only on Linux can a process adopt its orphans, and so learn their processor time.
"""
import ctypes, json, os, resource, subprocess, sys, time

PR_SET_CHILD_SUBREAPER = 36
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)


def processor_ms():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


waits, outputs = [], []
for step in json.load(sys.stdin):
    if "seconds" in step:
        time.sleep(step["seconds"])
    elif "path" in step:
        with open(step["path"], "w") as file:
            file.write(step["text"])
    else:
        start = time.monotonic()
        done = subprocess.run(
            step["command"], input=step.get("stdin", ""), stdout=subprocess.PIPE, text=True, check=True
        )
        waits.append(1000 * (time.monotonic() - start))
        outputs.append(done.stdout)

foreground = processor_ms()
try:
    while True:
        os.wait()
except ChildProcessError:
    pass
print(json.dumps({
    "waits": waits,
    "outputs": outputs,
    "foregroundMs": foreground,
    "backgroundMs": processor_ms() - foreground,
    "peak": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss,
}))
