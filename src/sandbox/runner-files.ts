import capture from "./runner/capture.c?raw";
import descriptors from "./runner/descriptors.c?raw";
import dialogue from "./runner/dialogue.c?raw";
import fault from "./runner/fault.c?raw";
import folder from "./runner/folder.c?raw";
import job from "./runner/job.c?raw";
import landlock from "./runner/landlock.c?raw";
import launch from "./runner/launch.c?raw";
import limits from "./runner/limits.c?raw";
import link from "./runner/link.c?raw";
import main from "./runner/main.c?raw";
import output from "./runner/output.c?raw";
import processes from "./runner/processes.c?raw";
import protocol from "./runner/protocol.c?raw";
import referrals from "./runner/referrals.c?raw";
import runnerHeader from "./runner/runner.h?raw";
import seccomp from "./runner/seccomp.c?raw";
import spawner from "./runner/spawner.c?raw";
import supervise from "./runner/supervise.c?raw";
import syscallsHeader from "./runner/syscalls.h?raw";
import tmp from "./runner/tmp.c?raw";
import waiting from "./runner/waiting.c?raw";

const SOURCES = [
  capture,
  descriptors,
  dialogue,
  fault,
  folder,
  job,
  landlock,
  launch,
  limits,
  link,
  main,
  output,
  processes,
  protocol,
  referrals,
  seccomp,
  spawner,
  supervise,
  tmp,
  waiting,
];

/** The runner's source, by file name. It is one translation unit, so that the system's headers are read once. */
export const RUNNER_FILES: Record<string, string> = {
  "runner.h": runnerHeader,
  "syscalls.h": syscallsHeader,
  "runner.c": SOURCES.join("\n"),
};
