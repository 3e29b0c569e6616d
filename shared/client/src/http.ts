import { BelayError, ErrorBody, messageOf } from "@belay/protocol";

export interface ClientOptions {
  /** The gateway's address, such as `http://127.0.0.1:7400`. */
  url: string;
  token: string;
}

export interface RequestOptions {
  query?: object;
  json?: unknown;
  body?: RequestInit["body"];
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Builds a path in which every value stays one segment. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(path: string, query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export class Http {
  constructor(private readonly options: ClientOptions) {}

  resolve(path: string): string {
    return this.options.url.replace(/\/+$/, "") + path;
  }

  /** Resolves to a successful response, or throws `BelayError`. */
  async send(
    method: string,
    path: string,
    { query = {}, json, body, headers, signal }: RequestOptions = {},
  ): Promise<Response> {
    const url = new URL(this.resolve(withQuery(path, query)));
    const init = {
      method,
      signal,
      duplex: "half" as const,
      body: json === undefined ? body : JSON.stringify(json),
      headers: {
        authorization: `Bearer ${this.options.token}`,
        ...(json === undefined ? {} : { "content-type": "application/json" }),
        ...headers,
      },
    };
    const response = await fetch(url, init).catch((error: Error) => {
      signal?.throwIfAborted();
      throw new BelayError("unavailable", `cannot reach Belay at ${url.origin}: ${messageOf(error.cause ?? error)}`);
    });
    if (response.ok) return response;
    const reply = (await response.json().catch(() => ({}))) as { error?: unknown };
    const error = ErrorBody.safeParse(reply.error).data;
    throw new BelayError(
      error?.code ?? "unavailable",
      error?.message ?? `${url.origin} answered ${response.status}`,
      error?.details,
    );
  }

  async json<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
    const response = await this.send(method, path, options);
    return (response.status === 204 ? undefined : await response.json()) as T;
  }
}
