// Finds what the tests run: a browser, and the programs that cargo has built.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { encoding: "utf8" });

/** @type {string} */
export const targetDirectory = JSON.parse(metadata).target_directory;

/** @param {string} name */
export const example = (name) => join(targetDirectory, "debug", "examples", name);

/** Launches `$FIREFOX` if that is set, or else `$CHROMIUM` or the `chromium` on the path. */
export function launchBrowser() {
  if (process.env.FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  const onPath = (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs an example that serves the inspector, and waits for it to print its address. */
export async function startGame(name = "browser_game", address = "127.0.0.1:0") {
  const child = spawn(example(name), [address], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const failed = exited.then(() => Promise.reject(new Error(`${name} ended before it printed an address`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return {
    url: new URL(line.slice(line.indexOf("http"))),
    /** @param {string[]} steps */
    play: (...steps) => child.stdin.write(steps.map((step) => `${step}\n`).join("")),
    stop: () => (child.kill(), exited),
  };
}
