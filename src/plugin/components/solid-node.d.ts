import type { BaseRenderable } from "@opentui/core";

declare global {
  /** Solid's JSX types name the browser's `Node`. Without one, every element's type would be `any`. */
  interface Node extends BaseRenderable {}
}
