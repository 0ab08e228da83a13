// The panel that shows each request as a curl command, with its reply.

import { byId, html } from "../dom.js";
import { copyButton } from "./copy.js";

const KEPT = 40;
const LINE_WIDTH = 50;

export function showRequest(request, status, reply, aside) {
  const list = byId("requests");
  if (!aside) for (const earlier of list.querySelectorAll("details")) earlier.open = false;
  const hide = hidingSecrets(request, reply);
  const command = html("code", {}, hide(asCurl(request)));
  list.prepend(
    html("li", {},
      command,
      copyButton("Copy", command, asCurl(request)),
      html("details", { open: !aside && reply !== null },
        html("summary", {}, status),
        reply !== null && html("pre", {}, hide(asJson(reply))))));
  list.children[KEPT]?.remove();
}

// The page may be on a projector, and either of these would give the seat away.
function hidingSecrets({ url, headers }, reply) {
  const secrets = {
    PLAYER_ID: reply?.table ? reply.id : url.match(/.*\/players\/([^/?]+)/)?.[1],
    JOIN_KEY: headers["Idempotency-Key"],
  };
  return (text) => Object.entries(secrets).reduce((shown, [name, secret]) => (secret ? shown.replaceAll(secret, name) : shown), text);
}

const forShell = (word) => (/^[\w:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function asCurl({ method, url, headers, body }) {
  const words = ["curl"];
  if (method !== "GET" && !body) words.push("-X", method);
  words.push(url);
  for (const [name, value] of Object.entries(headers)) words.push("-H", `${name}: ${value}`);
  if (body) words.push("-d", body);
  return words.map(forShell).join(" ");
}

// Indented, but with whatever is short kept on one line.
function asJson(value, indent = "", name = "") {
  const flat = JSON.stringify(value);
  const line = indent + name + flat;
  if (typeof value !== "object" || value === null || line.length <= LINE_WIDTH) return line;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const lines = Object.entries(value).map(([key, item]) =>
    asJson(item, `${indent}  `, open === "{" ? `${JSON.stringify(key)}: ` : ""));
  return `${indent}${name}${open}\n${lines.join(",\n")}\n${indent}${close}`;
}
