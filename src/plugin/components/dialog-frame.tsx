/** What both dialogs have: a title, a way out, and a body that scrolls. */
import type { KeymapCommand } from "@opencode/plugin/tui/context";
import type { ScrollBoxRenderable } from "@opentui/core";
import { type JSX, useTerminalDimensions } from "@opentui/solid";
import { createMemo, createSignal } from "solid-js";
import { BLANK, type Line, span, TITLE } from "../views/lines.ts";
import { type App, onClick } from "./app.ts";
import { Lines, type Theme } from "./lines.tsx";

const PADDING = 2;
/** The scroll bar and a space before it. */
const GUTTER = 2;
/** The title, the blank line under the header, the padding, and a margin around the dialog. */
const FRAME_ROWS = 6;

export function DialogFrame(props: {
  app: App;
  header?: readonly Line[];
  body: (width: number) => Line[];
  footer?: readonly Line[];
  keys?: readonly KeymapCommand[];
}): JSX.Element {
  const { context } = props.app;
  const theme = (): Theme => context.theme.surface("dialog");
  const terminal = useTerminalDimensions();
  const [width, setWidth] = createSignal<number>();
  const lines = createMemo(() => props.body((width() ?? terminal().width) - 2 * PADDING - GUTTER));
  const [bodyRows, setBodyRows] = createSignal(1);
  const roomRows = (): number =>
    terminal().height - FRAME_ROWS - (props.header?.length ?? 0) - (props.footer?.length ?? 0);

  let scroller: ScrollBoxRenderable | undefined;
  context.keymap.layer(() => ({
    mode: "modal",
    commands: [
      { bind: "up", run: () => scroller?.scrollBy(-1) },
      { bind: "down", run: () => scroller?.scrollBy(1) },
      { bind: "pageup", run: () => scroller?.scrollBy(-1, "viewport") },
      { bind: "pagedown", run: () => scroller?.scrollBy(1, "viewport") },
      { bind: "home", run: () => scroller?.scrollTo(0) },
      { bind: "end", run: () => scroller?.scrollTo(scroller.scrollHeight) },
      ...(props.keys ?? []),
    ],
  }));

  return (
    <box
      paddingLeft={PADDING}
      paddingRight={PADDING}
      paddingBottom={1}
      onSizeChange={function () {
        setWidth(this.width);
      }}
    >
      <box paddingRight={GUTTER} flexShrink={0}>
        <box flexDirection="row" justifyContent="space-between">
          <Lines lines={[{ left: [span(TITLE, "heading")] }]} theme={theme()} />
          <text fg={theme().text.muted} onMouseUp={onClick(props.app, () => context.ui.dialog.clear())}>
            esc
          </text>
        </box>
        <Lines lines={[...(props.header ?? []), BLANK]} theme={theme()} />
      </box>
      <scrollbox
        ref={(element) => (scroller = element)}
        height={Math.max(1, Math.min(bodyRows(), roomRows()))}
        verticalScrollbarOptions={{
          trackOptions: { foregroundColor: theme().scrollbar.base, backgroundColor: theme().background.base },
        }}
      >
        <box
          width={(width() ?? terminal().width) - 2 * PADDING - GUTTER}
          flexShrink={0}
          onSizeChange={function () {
            setBodyRows(this.height);
          }}
        >
          <Lines lines={lines()} theme={theme()} />
        </box>
      </scrollbox>
      <Lines lines={props.footer ?? []} theme={theme()} />
    </box>
  );
}
