// Talking to the server.

/** A refusal. For a doubtful name, `unknown` is that name and `close` what it may have meant. */
export class Problem extends Error {
  constructor({ detail, unknown = null, close = [] }) {
    super(detail);
    Object.assign(this, { unknown, close });
  }
}

export async function call(method, path, body) {
  const request = body ? { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  const response = await fetch(`/api/${path}`, { method, ...request }).catch(() => {
    throw new Problem({ detail: "The server doesn't answer. Start it again with kgfood serve." });
  });
  if (response.ok) return response.json();
  throw new Problem(await response.json().catch(() => ({ detail: "The server failed. See its terminal." })));
}

/** Like `call`, but gives undefined for a request that a later one has overtaken. */
export function latest() {
  let last = 0;
  return async (...request) => {
    const mine = ++last;
    const answer = await call(...request);
    return mine === last ? answer : undefined;
  };
}
