#!/usr/bin/env node
// Runs the binary in this platform's package, with the same arguments, streams, signals and exit code.
const { spawn } = require("node:child_process");
const { accessSync, constants: files } = require("node:fs");
const { constants } = require("node:os");

const isWindows = process.platform === "win32";
const platformPackage = `frontdoor-cli-${process.platform}-${process.arch}`;
const words = process.argv.slice(2);

/** @type {(cause: string, fix: string) => never} */
function fail(cause, fix) {
  console.error(`✗ Cannot start frontdoor.\n  Cause: ${cause}\n  Fix:   ${fix}`);
  process.exit(2);
}

/** @type {(error: unknown) => never} */
const cannotRun = (error) =>
  fail(String(error), "install it again; on Linux it needs glibc, which Alpine lacks");

/** @type {() => string} */
function findBinary() {
  try {
    return require.resolve(`${platformPackage}/frontdoor${isWindows ? ".exe" : ""}`);
  } catch {
    const fix = "install that package's file from the same release as frontdoor-cli";
    return fail(`the package ${platformPackage} is not installed`, fix);
  }
}

/** @type {(binary: string) => void} */
function supervise(binary) {
  const env = { ...process.env, FRONTDOOR_SIGNALS_ARE_RELAYED: "1" };
  const child = spawn(binary, words, { stdio: "inherit", env });
  /** @type {NodeJS.Signals[]} */
  const signals = isWindows ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
  // On Windows the console tells the child itself, and `kill` would end it at once.
  for (const signal of signals) process.on(signal, () => isWindows || child.kill(signal));
  child.on("error", cannotRun);
  child.on("exit", (code, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 1);
    if (!signal) return;
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

const binary = findBinary();
/** @type {((file: string, args: string[], env: NodeJS.ProcessEnv) => never) | undefined} */
const execve = isWindows ? undefined : Reflect.get(process, "execve");
try {
  // Node aborts if `execve` fails, so what can be seen beforehand is.
  accessSync(binary, files.X_OK);
} catch (error) {
  cannotRun(error);
}
// From Node 22.15 the binary can take this process's place, so that even SIGKILL reaches it.
if (execve) execve(binary, [binary, ...words], process.env);
else supervise(binary);
