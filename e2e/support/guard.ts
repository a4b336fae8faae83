import type { BrowserContext } from "@playwright/test";

/** Collects what no page may do: log an error, throw, or contact another origin. */
export class Guard {
  private readonly origins = new Set<string>();
  private readonly expectedErrors: RegExp[] = [];
  private readonly errors: string[] = [];
  private readonly requests: URL[] = [];

  /** Lets pages contact the origin of a server that the test started. */
  allowOrigin(url: string): void {
    this.origins.add(new URL(url).origin);
  }

  /** Lets pages log matching errors. Chromium logs one for each response of 400 and above. */
  allowError(pattern: RegExp): void {
    this.expectedErrors.push(pattern);
  }

  /** Watches a context. The test's own is watched already. */
  watch(context: BrowserContext): void {
    context.on("console", (message) => {
      if (message.type() === "error") this.errors.push(`console: ${message.text()} (${message.location().url})`);
    });
    context.on("weberror", (error) => this.errors.push(`uncaught: ${error.error().message}`));
    context.on("request", (request) => this.requests.push(new URL(request.url())));
  }

  violations(): string[] {
    const foreign = this.requests.filter((url) => url.protocol.startsWith("http") && !this.origins.has(url.origin));
    return [
      ...this.errors.filter((error) => !this.expectedErrors.some((pattern) => pattern.test(error))),
      ...foreign.map((url) => `request to another origin: ${url.href}`),
    ];
  }
}
