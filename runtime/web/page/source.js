// Where the page's data comes from: the server, or the file that the page is.
import { pause } from "./pause.js";

export const isLive = document.documentElement.dataset.source === "server";

/** The token leaves the address bar, so that it is in no screenshot and no history. */
function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  if (given) {
    localStorage.setItem("token", given);
    history.replaceState(null, "", `/${location.hash}`);
  }
  return localStorage.getItem("token") ?? "";
}

const token = isLive ? takeToken() : "";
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
  const response = await fetch(address, { ...options, headers: { authorization: `Bearer ${token}` } }).catch(() => {
    throw new Error("The dashboard's server is not answering. Start it again with 'rgc serve'.");
  });
  if (response.status === 413) throw new Error("That is too large to send.");
  if (!response.ok) throw new Error((await response.json()).error);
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
  return isLive ? `${addressOf(path)}?token=${token}` : carried(path);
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
