// Where the page's data comes from: the server, or the file that the page is.
import { pause } from "./pause.js";

export const isLive = document.documentElement.dataset.source === "server";

/** The server's answer to a request that it would not carry out. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    /** Whether the request itself is at fault, so that sending it again is of no use. */
    this.isFinal = status === 400 || status === 413;
  }
}

/** The token leaves the address bar, so that it is in no screenshot and no history. */
function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  if (!given) return;
  localStorage.setItem("token", given);
  history.replaceState(null, "", `/${location.hash}`);
}

/** Another tab may have opened the address of a server that has been restarted. */
function token() {
  return localStorage.getItem("token") ?? "";
}

if (isLive) takeToken();
const fileIsRead = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @param {string} path */
async function carried(path) {
  const id = btoa(String.fromCharCode(...new TextEncoder().encode(path)));
  // An element is whole once the parser has gone past it, which a large file need not wait for.
  while (!document.getElementById(id)?.nextSibling && document.readyState === "loading") {
    await Promise.race([fileIsRead, pause(10)]);
  }
  const element = document.getElementById(id);
  if (!element) throw new Error("This file leaves that out, to stay small. 'rgc serve' shows it.");
  return JSON.parse(element.textContent ?? "");
}

/** @param {string} path */
function addressOf(path) {
  return `/api/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function ask(address, options) {
  const response = await fetch(address, { ...options, headers: { authorization: `Bearer ${token()}` } }).catch(() => {
    throw new Error(
      `The dashboard's server has ended, so this page no longer updates. ` +
        `'rgc serve --port ${location.port}' starts it again.`,
    );
  });
  if (response.status === 413) throw new Refusal("That is too large to send.", response.status);
  if (response.status === 401 && token())
    throw new Error("The dashboard has been restarted. Open its new address in this browser; nothing is lost.");
  if (!response.ok) throw new Refusal((await response.json()).error, response.status);
  return response;
}

/**
 * @param {string} path
 * @param {string} [known] A run's stamp. The answer is null if the run has not changed since.
 * @returns {Promise<any>}
 */
export async function load(path, known) {
  return isLive ? (await ask(addressOf(path) + (known ? `?known=${known}` : ""))).json() : carried(path);
}

/**
 * @param {string} path
 * @returns {Promise<string>}
 */
export async function loadText(path) {
  return isLive ? (await ask(addressOf(path))).text() : carried(path);
}

/**
 * @param {string} path
 * @returns {Promise<string>}
 */
export async function pictureAddress(path) {
  return isLive ? `${addressOf(path)}?token=${token()}` : carried(path);
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function send(path, body = {}) {
  return (await ask(addressOf(path), { method: "POST", body: JSON.stringify(body) })).json();
}

/**
 * @param {string} run
 * @param {string} tree
 * @param {string} name
 */
export function filePath(run, tree, name) {
  return `runs/${run}/files/${tree}/${name}`;
}
