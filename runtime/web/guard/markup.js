// Every way to make an element gives a stand-in where it would give a frame.
import { HTML, createElementNS, intercept, original } from "./originals.js";
import { STAND_IN } from "./stand_in.js";

const exec = original(RegExp.prototype, "exec");
const slice = original(String.prototype, "slice");
const includes = original(String.prototype, "includes");
const localNameOf = original(Element.prototype, "localName");
const namespaceOf = original(Element.prototype, "namespaceURI");
const responseTypeOf = original(XMLHttpRequest.prototype, "responseType");
const serialise = original(XMLSerializer.prototype, "serializeToString");
const serialiser = new XMLSerializer();

/** The elements that can have a window of their own. */
const FRAMES = ["iframe", "frameset", "frame", "object", "embed"];
const FRAME_NAME = new RegExp(`^(${FRAMES.join("|")})$`, "i");
/** The start of such a tag, up to its name. In XML that may have a prefix. */
const FRAME_TAG = new RegExp(`</?([^ \\t\\r\\n<>:]+:)?(?=(${FRAMES.join("|")})[\\s/>])`, "i");
const BEGINNINGS = FRAMES.flatMap((name) => [...name].map((_, index) => name.slice(0, index + 1)));
/** What `document.write` is given next could make this such a tag. */
const UNFINISHED_TAG = new RegExp(`<(${BEGINNINGS.join("|")})?$`, "i");

/** XML may be a game's data, with a `frame` of its own, so it is checked once it has been parsed. */
let isParsingXml = false;

/** @param {string} markup */
export function withStandIns(markup) {
  if (isParsingXml) return markup;
  let done = "";
  for (let tag = exec(FRAME_TAG, markup); tag; tag = exec(FRAME_TAG, markup)) {
    const name = tag.index + tag[0].length;
    done += `${slice(markup, 0, name)}rgc-`;
    markup = slice(markup, name);
  }
  const tail = exec(UNFINISHED_TAG, markup);
  return done + (tail ? `${slice(markup, 0, tail.index)}&lt;${slice(markup, tail.index + 1)}` : markup);
}

/** @param {Document | null} parsed */
function withoutFrames(parsed) {
  const markup = parsed ? serialise(serialiser, parsed) : "";
  if (includes(markup, HTML) && exec(FRAME_TAG, markup)) throw new Error("rgc lets no such document hold a frame");
  return parsed;
}

/** @param {Element} made */
function standInFor(made) {
  const isFrame = namespaceOf(made) === HTML && exec(FRAME_NAME, localNameOf(made));
  return isFrame ? createElementNS(document, HTML, STAND_IN) : made;
}

/** The browser itself sends all other markup through `withStandIns`. */
export function guardOtherSources() {
  intercept(Document.prototype, "createElement", (call, page, args) => standInFor(call(page, args[0], args[1])));
  intercept(Document.prototype, "createElementNS", (call, page, args) =>
    standInFor(call(page, args[0], args[1], args[2])),
  );
  intercept(DOMImplementation.prototype, "createDocument", (call, maker, args) =>
    withoutFrames(call(maker, args[0], args[1], args[2])),
  );
  intercept(DOMParser.prototype, "parseFromString", (call, parser, args) => {
    const markup = `${args[0]}`;
    const type = `${args[1]}`;
    isParsingXml = type !== "text/html";
    try {
      return withoutFrames(call(parser, markup, type));
    } finally {
      isParsingXml = false;
    }
  });
  intercept(XMLHttpRequest.prototype, "responseXML", (call, request) => withoutFrames(call(request)));
  intercept(XMLHttpRequest.prototype, "response", (call, request) =>
    responseTypeOf(request) === "document" ? withoutFrames(call(request)) : call(request),
  );
  intercept(CustomElementRegistry.prototype, "define", (call, registry, args) => {
    const base = args[2]?.extends;
    const name = base === undefined ? undefined : `${base}`;
    if (name && exec(FRAME_NAME, name)) throw new Error("rgc lets no element extend a frame");
    return call(registry, args[0], args[1], { __proto__: null, extends: name });
  });
}
