/** The type of both entries. It names nothing from the OpenCode SDK, which a consumer need not have. */
export interface PluginEntry {
  readonly id: string;
  /** OpenCode calls this with its plugin context. */
  readonly setup: (context: never) => unknown;
}
