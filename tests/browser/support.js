// Finds what the tests run: the browsers, and the programs that cargo has built.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { encoding: "utf8" });

/** @type {string} */
export const targetDirectory = JSON.parse(metadata).target_directory;

/** @param {string} name */
export const example = (name) => join(targetDirectory, "debug", "examples", name);

/**
 * The program that an environment variable names, or else the first of `names` that is on the path.
 * @type {(variable: string, ...names: string[]) => string}
 */
export function findProgram(variable, ...names) {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((directory) => names.map((name) => join(directory, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

export const launchBrowser = () =>
  chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium"), args: ["--disable-gpu", "--disable-quic"] });

/** Runs an example that serves the inspector, and waits for it to print its address. */
export const startGame = (name = "browser_game", address = "127.0.0.1:0") => startServer(example(name), [address]);

/**
 * Runs a program, and waits for it to print its address.
 * @param {string} program
 * @param {string[]} parameters
 * @param {import("node:child_process").SpawnOptionsWithoutStdio} [options]
 */
export async function startServer(program, parameters, options) {
  const child = spawn(program, parameters, { ...options, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const failed = exited.then(() => Promise.reject(new Error(`${program} ended before it printed an address`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return {
    url: new URL(line.slice(line.indexOf("http"))),
    /** @param {string[]} steps */
    play: (...steps) => child.stdin.write(steps.map((step) => `${step}\n`).join("")),
    stop: () => (child.kill(), exited),
  };
}
