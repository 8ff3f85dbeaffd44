// Loaded before every script: builds its `catalog` argument and records how it ends.

declare const host: (name: string, args: string) => string;
declare const script: { default?: unknown } | undefined;

type Outcome = { result: string } | { error: string; stack?: string | undefined };

const callHost = host;
const { parse, stringify } = JSON;
Reflect.deleteProperty(globalThis, "host");

// Authors log out of habit, and that should not cost them a retry.
const discard = (): void => {};
Object.assign(globalThis, { console: { log: discard, info: discard, warn: discard, error: discard, debug: discard } });

let ended: Outcome = { error: "it awaits a promise that never settles; await only catalog calls" };

/** Keeps what JSON would silently turn into `{}`. */
function faithful(_key: string, value: unknown): unknown {
  if (value instanceof Promise) throw new TypeError("a value is still a promise; await it first");
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

function catalogOf(granted: string[]): object {
  return new Proxy({}, {
    get(_target: object, name: string | symbol): unknown {
      if (typeof name === "symbol" || name === "then" || name === "toJSON") return undefined;
      if (!granted.includes(name)) {
        throw new TypeError(`catalog.${name} is not granted to this script; it may call: ${granted.join(", ") || "nothing"}`);
      }
      return async (args: unknown = {}, ...extra: unknown[]): Promise<unknown> => {
        if (extra.length > 0) throw new TypeError(`catalog.${name} takes one object that holds all its options`);
        return parse(callHost(name, stringify(args, faithful) ?? "null"));
      };
    },
  });
}

async function run(granted: string[], params: string): Promise<string> {
  const main = script?.default;
  if (typeof main !== "function") {
    throw new TypeError("the script needs `export default async function (catalog: Catalog) { ... }`");
  }
  const result: string | undefined = stringify(await main(catalogOf(granted), parse(params)), faithful);
  if (result === undefined) throw new TypeError("the script returned nothing; return its result as plain data");
  return result;
}

function describe(thrown: unknown): Outcome {
  if (thrown instanceof Error) return { error: String(thrown), stack: thrown.stack };
  // With no memory left for an Error, the engine throws null.
  return { error: thrown === null ? "out of memory" : `it threw ${stringify(thrown)}` };
}

export function start(granted: string[], params: string): void {
  run(granted, params).then(
    (result: string) => { ended = { result }; },
    (thrown: unknown) => { ended = describe(thrown); },
  );
}

export function outcome(): string {
  return stringify(ended);
}
