// Draws the QR code that the server makes of a text.

import { svg } from "../dom.js";
import { read } from "./calls.js";

// The white border that a reader needs, in modules.
const QUIET_ZONE = 4;

export async function qrCode(text, options) {
  const { rows } = await read("host/qr-code", { text }, options);
  const runs = rows.flatMap((modules, y) =>
    Array.from(modules.matchAll(/1+/g), (run) => {
      const { length } = run[0];
      return `M${run.index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`;
    }),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  return svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "Code QR" },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: runs.join(""), "shape-rendering": "crispEdges" }),
  );
}
